import { createHmac, hkdfSync, timingSafeEqual } from 'node:crypto';
import { z } from 'zod';
import { DAY_MS } from '../../base/days.ts';
import type { Time } from '../../base/time.ts';
import type { PageLinks } from '../../discord/boards/page-offer.ts';

/** Longer than a daily game's turn, so that one link lasts from move to move. */
const SEAT_LIFE_MS = 2 * DAY_MS;

const passSchema = z.tuple([z.string(), z.string(), z.string().optional(), z.number().optional()]);

/** What a link lets its holder do: watch one game or, with `userId`, play as that person in it. */
export interface Pass {
  readonly scope: string;
  readonly gameId: string;
  readonly userId?: string;
  readonly expiresAt?: number;
}

/** Signs passes, so that none can be guessed or altered and none has to be stored. */
export class Passes {
  private readonly key: Buffer;

  /** The key comes from the bot's token, which every process has. A new token ends all links. */
  constructor(
    botToken: string,
    private readonly time: Time,
  ) {
    this.key = Buffer.from(hkdfSync('sha256', botToken, '', 'fours board page', 32));
  }

  write({ scope, gameId, userId, expiresAt }: Pass): string {
    const seat = userId ? [userId, expiresAt ?? this.time.now() + SEAT_LIFE_MS] : [];
    return this.signed(Buffer.from(JSON.stringify([scope, gameId, ...seat])).toString('base64url'));
  }

  /** Undefined unless this bot wrote it. It may have expired. */
  read(text: string): Pass | undefined {
    const [body = ''] = text.split('.');
    const [given, expected] = [Buffer.from(text), Buffer.from(this.signed(body))];
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) return undefined;
    const [scope, gameId, userId, expiresAt] = passSchema.parse(
      JSON.parse(Buffer.from(body, 'base64url').toString()),
    );
    return { scope, gameId, userId, expiresAt };
  }

  private signed(body: string): string {
    return `${body}.${createHmac('sha256', this.key).update(body).digest('base64url')}`;
  }
}

/** The pass goes after `#`, which a browser sends to no server, so no log can hold it. */
export function pageLinks(publicUrl: string, passes: Passes): PageLinks {
  return {
    linkTo: (game, language) =>
      `${publicUrl}/play${language ? `?lang=${language}` : ''}#${passes.write(game)}`,
    linkToAnalysis: (moves, at, language) =>
      `${publicUrl}/analyse?moves=${moves}&at=${at}&lang=${language}`,
  };
}
