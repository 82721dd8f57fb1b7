import { isDeepStrictEqual } from 'node:util';
import { dueAt, type Match } from '../../src/games/two-player/state.ts';
import type { Pass } from '../../src/web/live/passes.ts';
import type { FromBot } from '../../src/web/live/protocol.ts';
import { isMatch, isTournament, type StoredGame } from './audited.ts';
import type { BlitzAudit } from './blitz-audit.ts';
import type { Tab } from './tab.ts';
import type { World } from './world.ts';

/** Here a person's, a channel's or a server's id has three digits, and a token is a snowflake. */
const ID_OR_TOKEN = /^[234]\d\d$|\d{15}/;

/** Checks all that the bot sends to pages. A turn counts as shown once it is sent to its player. */
export class PageAudit {
  private readonly turnSentAt = new Map<string, number>();

  constructor(
    private readonly world: World,
    private readonly games: ReadonlyMap<string, StoredGame>,
    private readonly storedPositions: ReadonlySet<string>,
    private readonly blitz: BlitzAudit,
  ) {}

  checkSent(holder: Pass, message: FromBot) {
    const { world } = this;
    this.checkSecrets(holder, message);
    if (message.type !== 'game' && message.type !== 'board') return;
    const id = (message.type === 'board' ? world.passes.read(message.pass) : holder)?.gameId ?? '';
    const { moves, turn, you, help } = message.game;
    world.expect(
      this.storedPositions.has(`${id} ${moves}`),
      `A page of ${id} showed a move that is not stored`,
    );
    world.expect(!!holder.userId || !(you ?? help), `A watcher of ${id} was treated as a player`);
    if (you !== (moves.length % 2 === 0 ? 'red' : 'black')) return;
    this.blitz.noteShown(id, moves);
    const key = `${id} ${turn}`;
    if (!this.turnSentAt.has(key)) this.turnSentAt.set(key, world.time.now());
  }

  hasShownTurn(id: string, { turn }: Match) {
    return this.turnSentAt.has(`${id} ${turn}`);
  }

  checkChange(id: string, before: Match, after: Match) {
    const sentAt = this.turnSentAt.get(`${id} ${before.turn}`);
    if (before.isBlitz && after.turn === before.turn && sentAt !== undefined)
      this.blitz.checkRestart(id, before, after, sentAt);
  }

  /** After a lull: it shows what is stored. */
  checkTab({ pass, game: shown, liveBoards }: Tab) {
    const game = this.games.get(pass.gameId);
    let isTrue = false;
    if (game && isTournament(game)) {
      const { phase, pairings } = game.state;
      const live = phase === 'cancelled' ? [] : pairings.map(({ number }) => number);
      isTrue = isDeepStrictEqual(liveBoards, live);
    } else if (game && isMatch(game) && shown) {
      const { state, endedAt } = game;
      isTrue =
        shown.moves === state.moves &&
        shown.turn === state.turn &&
        (shown.result === undefined) === (endedAt === undefined) &&
        (!shown.clock || shown.clock.dueAt === dueAt(state));
    }
    this.world.expect(isTrue, `A page of ${pass.gameId} does not show the truth`);
  }

  private checkSecrets(holder: Pass, sent: object) {
    const { world } = this;
    for (const [name, value] of Object.entries(sent)) {
      world.expect(!ID_OR_TOKEN.test(name), `A page was sent the id ${name}`);
      if (typeof value === 'object' && value) this.checkSecrets(holder, value);
      if (typeof value !== 'string' || name === 'moves') continue;
      const pass = /^(tournamentP|p)ass$/.test(name) && world.passes.read(value);
      const isSecret = pass
        ? !!pass.userId && pass.userId !== holder.userId
        : ID_OR_TOKEN.test(value);
      world.expect(!isSecret, `A page was sent a secret as "${name}"`);
    }
  }
}
