import type { JSX } from 'preact';

/** A custom emoji when it has an id, and otherwise the Unicode one in `name`. */
export function Emoji({ id, name }: { id?: string; name?: string }): JSX.Element {
  if (id)
    return <img class="emoji" src={`/chat/images/${id}`} alt={`:${name}:`} draggable={false} />;
  return (
    <span class="emoji">
      <span class="glyph">{name}</span>
    </span>
  );
}
