import { isDeepStrictEqual } from 'node:util';
import type { Seat } from '../../src/games/dice/state.ts';
import { MAX_SEATS, type Table } from '../../src/games/dice/table/state.ts';
import type { Click } from './audited.ts';
import type { World } from './world.ts';

const DOUBLE_CLICK_MS = 400;
/** Once this many later clicks are stored, a table cannot tell whether it has had an earlier one. */
const MEMORY = 64;

export const roundsOf = ({ hands }: Seat) => Object.values(hands).reduce((sum, n) => sum + n, 0);

/** At a dice table, each click that was answered with the board counts, once, and on its own dice. */
export class TableAudit {
  private readonly taken = new Map<string, { table?: string; at: number }>();

  constructor(private readonly world: World) {}

  /** For the commit that first remembers this click. */
  checkClick(before: Table, after: Table, click: Click) {
    const { id, by, customId } = click;
    const [, table, verb, round, die] = customId.split(':');
    const [was, is] = [before, after].map(({ seats }) =>
      seats.find(({ player }) => player.id === by),
    );
    const expect = (holds: boolean) =>
      this.world.expect(holds, `Click ${id} on ${customId} did not count as it should`);
    const isRepeat = this.taken.has(id);
    if (!isRepeat) this.taken.set(id, { table, at: this.world.time.now() });

    if (before.phase === 'lobby' && !isRepeat) {
      if (verb === 'join') expect(!!is || before.seats.length === MAX_SEATS);
      if (verb === 'leave') expect(!is);
      return;
    }
    const isOpen = before.phase === 'playing' && Number(round) === before.round && !was?.final;
    if (isRepeat || !isOpen || !was || !is)
      return expect(isDeepStrictEqual(before.seats, after.seats));

    if (verb === 'pick') {
      const others = was.picks.filter((picked) => picked !== Number(die));
      const isUnpick = others.length < was.picks.length || others.length === 2;
      expect(
        is.picks.join() ===
          (isUnpick ? others : [...others, Number(die)].sort((a, b) => a - b)).join(),
      );
    }
    const isDoubleClick =
      before.seats.indexOf(was) === before.lastToChoose &&
      click.at - before.since < DOUBLE_CLICK_MS;
    if ((verb === 'keep' && !isDoubleClick) || (verb === 'reroll' && was.picks.length > 0)) {
      const dice = is.final ?? is.lastDice ?? [];
      const isKept = (face: number, at: number) =>
        face === dice[at] || (verb === 'reroll' && was.picks.includes(at + 1));
      expect(roundsOf(is) === before.round && was.roll.every(isKept));
    }
    if (after.round !== before.round || after.phase !== before.phase) return;
    expect(
      before.seats.every((seat, at) => seat === was || isDeepStrictEqual(seat, after.seats[at])),
    );
  }

  checkAnswered(clicks: readonly Click[]) {
    for (const { id, customId } of clicks) {
      const { updatedAt } = this.world.discord.interactions.get(id) ?? {};
      if (updatedAt === undefined || this.taken.has(id)) continue;
      const later = [...this.taken].filter(
        ([other, { table, at }]) =>
          table === customId.split(':')[1] && other > id && at <= updatedAt,
      );
      const isLost = later.length < MEMORY;
      this.world.expect(!isLost, `Click ${id} on ${customId} was answered, but did not count`);
    }
  }
}
