import type { Match } from '../../src/games/two-player/state.ts';
import type { World } from './world.ts';

const INCREMENT_MS = 2000;
/** The store's last failure may come one sweep before its return. */
const SLACK_MS = 250;
/** A process may learn of trouble a second after its end, and allows two more for pages to return. */
const NOTICED_WITHIN_MS = 3000;

const colourOf = ({ moves }: Match) => (moves.length % 2 === 0 ? 'red' : 'black');
const bankOf = (match: Match, colour = colourOf(match)) =>
  match.banks?.[colour] ?? match.turnSeconds * 1000;

/** A bank pays only for time in which chat or its player's page had shown the turn, and the bot was up. */
export class BlitzAudit {
  private readonly shownAt = new Map<string, number>();

  constructor(private readonly world: World) {}

  noteShown(id: string, moves: string) {
    const key = `${id} ${moves}`;
    if (!this.shownAt.has(key)) this.shownAt.set(key, this.world.time.now());
  }

  checkMove(id: string, before: Match, after: Match, madeAt: number) {
    const colour = colourOf(before);
    const waiting = colour === 'red' ? 'black' : 'red';
    const paid = bankOf(before) + INCREMENT_MS - bankOf(after, colour);
    const owed = this.fairTime(id, before, madeAt);
    this.world.expect(
      paid >= 0 && paid <= owed + SLACK_MS,
      `A move of ${id} cost ${paid} ms of its bank, though it took ${owed}`,
    );
    this.world.expect(
      bankOf(before, waiting) === bankOf(after, waiting),
      `A move of ${id} changed the other bank`,
    );
  }

  /** Once a player's page has had their turn, only trouble of our own may give them time. */
  checkRestart(id: string, before: Match, after: Match, sentAt: number) {
    const gained = after.since - Math.max(before.since, sentAt);
    this.world.expect(
      gained <= SLACK_MS || this.world.troubledUntil >= sentAt - NOTICED_WITHIN_MS,
      `A bank of ${id} gained ${gained} ms after its page had shown the turn`,
    );
  }

  checkTimeout(id: string, before: Match) {
    const had = this.fairTime(id, before, this.world.time.now());
    this.world.expect(
      had + SLACK_MS >= bankOf(before),
      `${id} was lost after ${had} ms, with ${bankOf(before)} in its bank`,
    );
  }

  private fairTime(id: string, { moves }: Match, until: number) {
    const shownAt = Math.min(this.shownAt.get(`${id} ${moves}`) ?? until, until);
    let [fair, upFrom] = [0, shownAt];
    for (const { from, to } of this.world.outages) {
      if (from >= until) break;
      fair += Math.max(0, from - upFrom);
      upFrom = Math.max(upFrom, to);
    }
    return fair + Math.max(0, until - upFrom);
  }
}
