import { sleep } from '../../../base/time.ts';
import { type Interaction, Refusal } from '../../../discord/interaction.ts';
import type { Expected } from '../../../discord/reply.ts';
import { bucketAt, scopeOf } from '../../../play/place.ts';
import { retryWhileStoreFails } from '../../../play/retry.ts';
import { transact } from '../../../store/transaction.ts';
import { isUser, nameOf } from '../../../ui/person.ts';
import { openPlayer } from './open.ts';
import { onPracticeClick, type PracticeServices } from './practice/clicks.ts';
import { type Insights, unjudged, type Viewer } from './state.ts';
import { insightsKey, insightsKind } from './stored.ts';
import { insightsView, type Player } from './view.ts';

/** A few new games are judged by then, and so need no progress. That shows within a second. */
const WAIT_MS = 600;
const LOOK_EVERY_MS = 100;
/** As long as Discord lets a viewer's message be edited. */
const GIVE_UP_MS = 15 * 60_000;
/** Each costs an edit in every round. Any earlier one still has its Refresh button. */
const MOST_VIEWERS = 10;

export function expectedFor([verb]: readonly string[]): Expected {
  return verb === 'insights' ? 'whisper' : 'update';
}

export async function onInsightsClick(
  interaction: Interaction,
  words: readonly string[],
  services: PracticeServices,
): Promise<void> {
  const [verb, id = ''] = words;
  if (verb !== 'insights' && verb !== 'show') return onPracticeClick(interaction, words, services);
  if (!isUser({ id, name: '' })) throw new Refusal('trouble.unknownButton');
  const { by, reply, ui } = interaction;
  const isOwn = id === by.id;
  const player = await waitBriefly(interaction, id, services);
  const screen = insightsView(isOwn ? { ...player, name: nameOf(by) } : player, isOwn, ui);
  await (verb === 'insights' ? reply.whisper(screen) : reply.update(screen));
}

/** If games are still unjudged after that, the wake that judges them will edit the answer. */
async function waitBriefly(
  { by, place, token, ui, arrivedAt }: Interaction,
  id: string,
  services: PracticeServices,
): Promise<Player> {
  const { store, time } = services;
  const scope = scopeOf(place);
  const ask = (viewer?: Viewer): Promise<Player> =>
    retryWhileStoreFails(services, arrivedAt, () =>
      transact(store, bucketAt(place), async (transaction) => {
        const player = await openPlayer(transaction, scope, id);
        const { insights } = player;
        if (!isReady(player) && (viewer || !insights?.work))
          transaction.put(
            insightsKind,
            insightsKey(scope, id),
            asked(insights, viewer, time.now()),
          );
        return player;
      }),
    );
  while (time.now() < arrivedAt + WAIT_MS) {
    const player = await ask();
    if (isReady(player)) return player;
    await sleep(time, LOOK_EVERY_MS);
  }
  return ask({ token, language: ui.language, isOwn: id === by.id, since: time.now() });
}

function isReady({ games, insights }: Player): boolean {
  return unjudged(games, insights).length === 0;
}

/** Work that is under way keeps its wake, which may be a round's lease. */
function asked(insights: Insights | undefined, viewer: Viewer | undefined, now: number): Insights {
  const { wakeAt = now, viewers = [] } = insights?.work ?? {};
  const others = viewers.filter(({ token }) => token !== viewer?.token);
  const waiting = [...others, ...(viewer ? [viewer] : [])].slice(-MOST_VIEWERS);
  const work = { wakeAt, giveUpAt: now + GIVE_UP_MS, viewers: waiting };
  return { mistakes: {}, ...insights, work };
}
