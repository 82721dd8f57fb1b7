import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { type REST, Routes } from 'discord.js';
import { z } from 'zod';
import { packagePath } from '../base/package-path.ts';
import type { Game } from '../play/game.ts';
import type { Sprite } from '../ui/screen.ts';

const emojiSchema = z.object({ id: z.string(), name: z.string() });
const emojiListSchema = z.object({ items: z.array(emojiSchema) });

/** Draws sprites as the application's own emoji once they are uploaded, and as Unicode until then. */
export class Sprites {
  private readonly emoji = new Map<string, string>();

  readonly draw = (sprite: Sprite): string => this.emoji.get(sprite.name) ?? sprite.fallback;

  /** Falls back to Unicode until the next upload. */
  forget(): void {
    this.emoji.clear();
  }

  /** Uploads only what Discord lacks, so it is safe to repeat. */
  async upload(rest: REST, applicationId: string, games: readonly Game[]): Promise<void> {
    const route = Routes.applicationEmojis(applicationId);
    const ids = await fetchEmojiIds(rest, applicationId);
    for (const game of games) {
      const ready = new Map<string, string>();
      for (const sprite of game.chat.sprites) {
        const { name, image } = await emojiOf(sprite);
        const id =
          ids.get(name) ?? emojiSchema.parse(await rest.post(route, { body: { name, image } })).id;
        // Two games may share a sprite.
        ids.set(name, id);
        ready.set(sprite.name, `<:${name}:${id}>`);
      }
      // A game changes over all at once, so that no board mixes the two styles.
      for (const [name, emoji] of ready) this.emoji.set(name, emoji);
    }
  }
}

export async function countMissingSprites(
  rest: REST,
  applicationId: string,
  games: readonly Game[],
): Promise<number> {
  const ids = await fetchEmojiIds(rest, applicationId);
  const wanted = await Promise.all(games.flatMap(({ chat }) => chat.sprites.map(emojiOf)));
  return new Set(wanted.map(({ name }) => name).filter((name) => !ids.has(name))).size;
}

/** The id of each emoji that the application has, by its name. */
async function fetchEmojiIds(rest: REST, applicationId: string): Promise<Map<string, string>> {
  const { items } = emojiListSchema.parse(await rest.get(Routes.applicationEmojis(applicationId)));
  return new Map(items.map(({ name, id }) => [name, id]));
}

/** An emoji's picture cannot be changed, so its name carries a hash of the picture. */
async function emojiOf(sprite: Sprite): Promise<{ name: string; image: string }> {
  const png = await readFile(packagePath('assets', 'sprites', `${sprite.name}.png`));
  const hash = createHash('sha256').update(png).digest('hex').slice(0, 4);
  return {
    name: `${sprite.name}_${hash}`,
    image: `data:image/png;base64,${png.toString('base64')}`,
  };
}
