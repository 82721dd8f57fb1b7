import { setTimeout as sleep } from 'node:timers/promises';
import { DOUBLE_TAP_MS } from '../../src/discord/double-taps.ts';
import type { ChatMessage, Person } from '../../src/playground/discord/model.ts';
import { OPEN_PAGE } from '../../src/ui/button-id.ts';
import { pageSettings } from '../../test/support/pages.ts';
import { buttonsOf } from '../../test/support/reading.ts';
import type { Defer } from '../../test/support/scratch.ts';
import { type Fours, startFours } from '../bot/fours.ts';
import { Match } from '../bot/match.ts';
import { GAMES } from '../bot/trials.ts';

export interface Links {
  readonly red: string;
  readonly black: string;
  readonly watch: string;
}

/** The bot of the `speed` section, with the page on. */
export async function startWithPage(defer: Defer): Promise<Fours> {
  return startFours(defer, GAMES, await pageSettings());
}

/** A new game in chat, and the links that "Open board" gives its players. */
export async function startLinkedMatch(bot: Fours): Promise<{ match: Match; links: Links }> {
  const match = await Match.start(bot);
  // Black has just pressed Accept.
  await sleep(DOUBLE_TAP_MS);
  const [red, watch] = await pressOpenBoard(bot, match.seats.red, match.board);
  const [black] = await pressOpenBoard(bot, match.seats.black, match.board);
  if (!red || !black || !watch) throw new Error('"Open board" gave no link');
  return { match, links: { red, black, watch } };
}

async function pressOpenBoard({ servers }: Fours, user: Person, message: ChatMessage) {
  // By its id, since its label is in the server's language.
  const customId = buttonsOf(message).find((each) =>
    each.custom_id?.includes(OPEN_PAGE),
  )?.custom_id;
  if (!customId) throw new Error('A board has no "Open board"');
  const answer = await servers.discord.click({ user, message, customId }).answered;
  if (answer.type === 'failed' || !answer.message) throw new Error('"Open board" got no answer');
  const offer = await servers.until(answer.message.id, (each) => buttonsOf(each).length > 0);
  return buttonsOf(offer).flatMap((button) => ('url' in button ? String(button.url) : []));
}
