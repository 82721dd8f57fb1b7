import type { Images } from '../images.ts';
import type { Attachment } from '../model.ts';
import { invalidField, refusal } from '../refusals.ts';
import { newSnowflake } from '../snowflake.ts';
import type { Draft, Upload } from './draft.ts';

export const MAX_UPLOAD_BYTES = 10 * 1024 * 1024;
const MAX_ATTACHMENTS = 10;

/** Without an `attachments` list, uploads are appended. With one, only what it names stays. */
export function mergeAttachments(
  current: Attachment[],
  draft: Draft,
): { attachments: Attachment[]; added: Images } {
  const added: Images = new Map();
  function attach(
    { contentType, data }: Upload,
    filename: string,
    description?: string,
  ): Attachment {
    if (data.length > MAX_UPLOAD_BYTES) throw refusal('tooLarge');
    const id = newSnowflake();
    added.set(id, { contentType, data });
    return { id, filename, contentType, ...(description && { description }) };
  }

  const attachments =
    draft.attachments === undefined
      ? [...current, ...draft.uploads.map((upload) => attach(upload, upload.filename))]
      : (draft.attachments ?? []).map(({ id, filename, description }, index) => {
          const upload = draft.uploads.find(({ slot }) => slot === id);
          if (upload) return attach(upload, filename ?? upload.filename, description);
          const kept = current.find((attachment) => attachment.id === id);
          if (kept) return kept;
          throw invalidField(['attachments', index], 'ATTACHMENT_NOT_FOUND', 'No such file.');
        });
  if (attachments.length > MAX_ATTACHMENTS) {
    throw invalidField(
      ['attachments'],
      'BASE_TYPE_MAX_LENGTH',
      `Must be ${MAX_ATTACHMENTS} or fewer in length.`,
    );
  }
  return { attachments, added };
}
