import type { IncomingMessage } from 'node:http';
import type { Upload } from '../messages/draft.ts';
import { refusal } from '../refusals.ts';

export interface RequestBody {
  readonly json: unknown;
  readonly form?: URLSearchParams;
  readonly uploads: Upload[];
}

/** The request's bytes, or undefined once they pass the limit or the client leaves. */
export function readBytes(request: IncomingMessage, limit: number): Promise<Buffer | undefined> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= limit) chunks.push(chunk);
      else resolve(undefined);
    });
    request.on('end', () => resolve(Buffer.concat(chunks)));
    request.on('error', () => resolve(undefined));
  });
}

export async function parseBody(bytes: Buffer, contentType = ''): Promise<RequestBody> {
  try {
    if (contentType.startsWith('multipart/form-data'))
      return await parseMultipart(bytes, contentType);
    if (contentType.startsWith('application/x-www-form-urlencoded'))
      return { json: undefined, form: new URLSearchParams(bytes.toString()), uploads: [] };
    return { json: bytes.length > 0 ? JSON.parse(bytes.toString()) : undefined, uploads: [] };
  } catch {
    throw refusal('malformedBody');
  }
}

async function parseMultipart(bytes: Buffer, contentType: string): Promise<RequestBody> {
  const form = await new Response(bytes, { headers: { 'content-type': contentType } }).formData();
  const uploads: Upload[] = [];
  for (const [field, part] of form) {
    const slot = /^files\[(\d+)\]$/.exec(field)?.[1];
    if (slot === undefined || typeof part === 'string') continue;
    const data = Buffer.from(await part.arrayBuffer());
    uploads.push({ slot, filename: part.name, contentType: part.type, data });
  }
  const payload = form.get('payload_json');
  return { json: typeof payload === 'string' ? JSON.parse(payload) : undefined, uploads };
}
