import { type Calendar, type Today, todayIn } from '../../../base/calendar.ts';
import type { Services } from '../../../discord/command.ts';
import { dailyOffer } from '../../../discord/daily-offer.ts';
import { type Interaction, Refusal } from '../../../discord/interaction.ts';
import { calendarOf } from '../../../discord/zone.ts';
import { bucketAt, scopeOf } from '../../../play/place.ts';
import { retryWhileStoreFails } from '../../../play/retry.ts';
import { trackServer } from '../../../scheduler/jobs/servers.ts';
import { type Transaction, transact } from '../../../store/transaction.ts';
import type { Screen } from '../../../ui/screen.ts';
import { newPuzzler, type Puzzler, type Slot } from './state.ts';
import { puzzlerKey, puzzlerKind } from './stored.ts';
import { puzzleView } from './view.ts';

type Change = (before: Puzzler, transaction: Transaction) => Puzzler | Promise<Puzzler>;

/** One command or click, with the day that it falls on and the way to its player's puzzles. */
export class Visit {
  readonly key: string;
  readonly today: Today;

  private constructor(
    readonly interaction: Interaction,
    readonly services: Services,
    readonly calendar: Calendar,
  ) {
    this.key = puzzlerKey(scopeOf(interaction.place), interaction.by.id);
    this.today = todayIn(calendar, services.time.now());
  }

  /** A private command goes on without its settings if the store fails. The day must not. */
  static async begin(interaction: Interaction, services: Services): Promise<Visit> {
    const calendar = await retryWhileStoreFails(services, interaction.arrivedAt, () =>
      calendarOf(services.store, interaction),
    );
    return new Visit(interaction, services, calendar);
  }

  read(): Promise<Puzzler> {
    return this.update((before) => before);
  }

  /** `change` may be called again on its own result, and must then do no more. */
  update(change: Change): Promise<Puzzler> {
    const { interaction, services, key } = this;
    const { by, place, arrivedAt } = interaction;
    const work = async (transaction: Transaction): Promise<Puzzler> => {
      const before = (await transaction.get(puzzlerKind, key)) ?? newPuzzler(by.name);
      const after = await change(before, transaction);
      if (after === before) return before;
      transaction.put(puzzlerKind, key, { ...after, name: by.name });
      await trackServer(transaction, place, services.time.now());
      return after;
    };
    return retryWhileStoreFails(services, arrivedAt, () =>
      transact(services.store, bucketAt(place), work, services.log),
    );
  }

  screenOf(puzzler: Puzzler, slot: Slot): Screen {
    const { interaction, today } = this;
    const attempt = puzzler[slot];
    if (!attempt) throw new Refusal('puzzle.gone');
    const offer = dailyOffer(interaction);
    return puzzleView({ puzzler, slot, attempt, today, offer }, interaction.ui);
  }
}
