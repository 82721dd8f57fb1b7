import { z } from 'zod';
import type { Images } from './images.ts';
import type { Emoji } from './model.ts';
import { invalidField, parseForm, refusal } from './refusals.ts';
import { newSnowflake } from './snowflake.ts';

const MAX_EMOJI = 2000;
const MAX_IMAGE_BYTES = 256 * 1024;
const DATA_URI = /^data:(image\/(?:png|jpe?g|gif|webp|avif));base64,([A-Za-z0-9+/]+=*)$/;

const emojiBody = z.object({ name: z.string().regex(/^\w{2,32}$/), image: z.string() });

/** The emoji that the application has uploaded. */
export class Emojis {
  private readonly byId: Map<string, Emoji>;

  constructor(
    private readonly images: Images,
    private readonly changed: () => void,
    saved: Emoji[] = [],
  ) {
    this.byId = new Map(saved.map((emoji) => [emoji.id, emoji]));
  }

  list(): Emoji[] {
    return [...this.byId.values()];
  }

  has(id: string): boolean {
    return this.byId.has(id);
  }

  upload(body: unknown): Emoji {
    const { name, image } = parseForm(emojiBody, body);
    const [, contentType, base64] = DATA_URI.exec(image) ?? [];
    if (!contentType || !base64)
      throw invalidField(['image'], 'IMAGE_INVALID', 'Invalid image data');
    const data = Buffer.from(base64, 'base64');
    if (data.length > MAX_IMAGE_BYTES) {
      throw invalidField(['image'], 'BINARY_TYPE_MAX_SIZE', 'File cannot be larger than 256 KiB.');
    }
    if (this.list().some((emoji) => emoji.name === name)) {
      throw invalidField(['name'], 'APPLICATION_EMOJI_NAME_ALREADY_TAKEN', 'This name is taken.');
    }
    if (this.byId.size >= MAX_EMOJI) throw refusal('tooManyEmoji');

    const emoji = { id: newSnowflake(), name };
    this.byId.set(emoji.id, emoji);
    this.images.set(emoji.id, { contentType, data });
    this.changed();
    return emoji;
  }

  delete(id: string): void {
    if (!this.byId.delete(id)) throw refusal('unknownEmoji');
    this.images.delete(id);
    this.changed();
  }
}
