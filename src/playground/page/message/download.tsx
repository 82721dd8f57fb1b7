import type { JSX } from 'preact';
import type { Attachment } from '../../discord/model.ts';
import { Icon } from '../icon.tsx';

/** An uploaded file, which a press saves. */
export function Download(props: { url: string; attachments: readonly Attachment[] }): JSX.Element {
  const upload = props.attachments.find(({ filename }) => props.url === `attachment://${filename}`);
  if (!upload) return <p class="note">{props.url}</p>;
  return (
    <a class="download" href={`/chat/images/${upload.id}`} download={upload.filename}>
      <Icon name="down" /> {upload.filename}
    </a>
  );
}
