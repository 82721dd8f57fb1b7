import type { Transaction } from '../store/transaction.ts';
import type { Display } from './display.ts';
import type { Effect, Game } from './game.ts';
import { liveGamesKeysOf } from './live-games.ts';
import { childId, reportMissing, sendReport } from './reports.ts';
import { gameKey, newGame, type StoredGame } from './stored-game.ts';

interface Games<Shown extends StoredGame> {
  readonly display: Display<Shown>;
  rulesOf(kind: string): Game;
  get(transaction: Transaction, id: string): Promise<Shown | undefined>;
  save(transaction: Transaction, game: Shown, now: number, showAt: number): Promise<unknown>;
  remove(transaction: Transaction, game: Shown): Promise<void>;
  annul(transaction: Transaction, game: Shown, now: number): Promise<void>;
}

/** Carries out what a game's change asks for, in that change's own commit. */
export async function applyEffects<Shown extends StoredGame>(
  games: Games<Shown>,
  transaction: Transaction,
  parent: Shown,
  effects: readonly Effect[],
  now: number,
): Promise<void> {
  const started = new Map(
    effects.flatMap((effect) =>
      effect.type === 'start' ? [[effect, childOf(games, parent, effect)] as const] : [],
    ),
  );
  await transaction.load([
    ...effects.flatMap((effect) =>
      'number' in effect ? gameKey(childId(parent.id, effect.number)) : [],
    ),
    ...[...started.values()].flatMap(liveGamesKeysOf),
  ]);

  for (const effect of effects) {
    if (effect.type === 'follow') continue;
    if (effect.type === 'notify') {
      games.display.notify(transaction, parent, effect, now);
      continue;
    }
    const id = childId(parent.id, effect.number);
    const found = await transaction.unlessCorrupt(async () => {
      const child = effect.type === 'start' && started.get(effect);
      if (child && !(await games.get(transaction, id)))
        await games.save(transaction, child, effect.showAt, effect.showAt);
      return games.get(transaction, id);
    });
    const game = found?.parent === gameKey(parent.id) ? found : undefined;
    if (!game) {
      // It is corrupt or missing, as after an old backup's import.
      await reportMissing(transaction, parent.id, id, now);
    } else if (game.endedAt !== undefined) {
      // Its report may have gone astray.
      sendReport(transaction, parent.id, id, game.rules.report?.(game.state), now);
      if (effect.type === 'annul') await games.annul(transaction, game, now);
    } else if ('ending' in effect) {
      const state = effect.ending(game.state);
      if (games.display.sightOf(game).hasAppeared !== 'never') {
        await games.save(transaction, { ...game, state }, now, now);
      } else {
        // Nobody has seen it, so nobody need be pinged for it.
        await games.remove(transaction, game);
        sendReport(transaction, parent.id, id, game.rules.report?.(state), now);
      }
    }
  }
}

function childOf<Shown extends StoredGame>(
  games: Games<Shown>,
  parent: Shown,
  effect: Effect & { type: 'start' },
): Shown {
  const { id, place, language } = parent;
  const { number, kind, threadId } = effect;
  return games.display.adopt(
    newGame({
      id: childId(id, number),
      rules: games.rulesOf(kind),
      state: effect.state({ id, url: games.display.linkTo(parent) }),
      place: threadId ? { ...place, channelId: threadId, parentId: place.channelId } : place,
      language,
      parent: gameKey(id),
    }),
  );
}
