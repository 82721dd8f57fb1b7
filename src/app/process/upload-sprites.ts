import type { Logger } from 'pino';
import type { Sprites } from '../../discord/sprites.ts';
import { games } from '../games.ts';
import type { Identity } from './identify.ts';
import { keepTrying } from './keep-trying.ts';

const CHECK_EVERY_MS = 10 * 60_000;

/** Resolves once the sprites are in place, and then replaces any that get deleted in the portal. */
export async function uploadSprites(sprites: Sprites, bot: Identity, log: Logger): Promise<void> {
  const upload = (): Promise<void> => sprites.upload(bot.rest, bot.application.id, games);
  const warn = (error: unknown): void =>
    log.warn(error, 'Could not upload the sprites; still trying');
  await keepTrying(upload, warn);
  log.info('Sprites are ready');
  setInterval(() => void upload().catch(warn), CHECK_EVERY_MS).unref();
}
