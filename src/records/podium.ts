import { z } from 'zod';
import type { KindWithHooks } from '../store/kind-with-hooks.ts';
import { isInOwnBucket } from '../store/store.ts';
import { FORGOTTEN, personSchema, userIds } from '../ui/person.ts';
import { indexes, rankings } from './keys.ts';
import { isMonth } from './months.ts';

const stepSchema = z.object({
  place: z.int().min(1).max(3),
  people: z.array(personSchema),
  /** How many more share this place. In a large server hundreds may solve every puzzle at once. */
  others: z.int().optional(),
  /** In a season. */
  points: z.int().optional(),
});

const podiumSchema = z.object({
  of: z.union([
    z.object({ month: z.string().refine(isMonth) }),
    z.object({ tournamentId: z.string(), format: z.string(), name: z.string().optional() }),
  ]),
  endedAt: z.number(),
  players: z.int(),
  steps: z.array(stepSchema),
});

export type Step = z.infer<typeof stepSchema>;
export type Podium = z.infer<typeof podiumSchema>;

/** A season or a tournament in a server's hall of fame. */
export const podiumKind: KindWithHooks<Podium> = {
  prefix: 'podium',
  format: 1,
  schema: podiumSchema,
  belongsAt: isInOwnBucket(/^podium:\d+:[\d-]+$/),
  listings(key, podium) {
    const [, guildId = ''] = key.split(':');
    const named = userIds(podium?.steps.flatMap(({ people }) => people) ?? []);
    return [
      { ranking: indexes.records(guildId), member: key },
      { ranking: rankings.hall(guildId), member: key, score: ({ endedAt }) => endedAt },
      ...named.map((id) => ({ ranking: indexes.ofPerson(id), member: key })),
    ];
  },
  // Their place stays taken, so that nobody moves up into a title that they did not win.
  async forget(transaction, key, userId) {
    const podium = await transaction.unlessCorrupt(() => transaction.get(podiumKind, key));
    // A corrupt one may still hold their name.
    if (!podium) return transaction.delete(podiumKind, key);
    const steps = podium.steps.map((step) => ({
      ...step,
      people: step.people.map((person) => (person.id === userId ? FORGOTTEN : person)),
    }));
    transaction.put(podiumKind, key, { ...podium, steps });
  },
};
