import type { JSX } from 'preact';
import type { Attachment } from '../../discord/model.ts';

/** An uploaded picture. One from the web shows as its address, since the page fetches nothing. */
export function Picture(props: {
  url: string;
  alt?: string | null;
  attachments: readonly Attachment[];
}): JSX.Element {
  const upload = props.attachments.find(({ filename }) => props.url === `attachment://${filename}`);
  if (!upload) return <p class="note">{props.alt ?? props.url}</p>;
  const alt = props.alt ?? upload.description ?? upload.filename;
  return <img class="picture" src={`/chat/images/${upload.id}`} alt={alt} title={alt} />;
}
