import type { Services } from '../discord/command.ts';
import { termsFor } from '../games/two-player/invite.ts';
import type { Game } from '../play/game.ts';
import { type Interaction, Refusal } from '../play/interaction.ts';
import { bucketAt } from '../play/place.ts';
import type { Pace } from '../play/server-settings.ts';
import { newGame, type StoredGame } from '../play/stored-game.ts';
import { holderOfKey } from '../play/unique-keys.ts';
import { transact } from '../store/transaction.ts';
import { formatOf } from './formats/index.ts';
import { openLobby } from './lifecycle.ts';

const ARENA_MINUTES = 30;

interface Options {
  readonly format?: string;
  readonly pace?: Pace;
  readonly start?: number;
  readonly length?: number;
}

/** Opens a lobby, or says why none can be opened here. */
export async function openTournament(
  tournament: Game,
  interaction: Interaction,
  { format = 'knockout', pace = 'blitz', start, length }: Options,
  services: Services,
): Promise<void> {
  const { place, settings, mayManageServer, botLacks, botMayMakeThread } = interaction;
  if (!place.guildId || place.bot === 'absent') throw new Refusal('tournament.needsBot');
  if (!mayManageServer && settings.organisers !== 'anyone')
    throw new Refusal('tournament.notManager');
  const { isTimed } = formatOf({ format });
  if (isTimed && pace === 'daily') throw new Refusal('tournament.dailyArena');
  if (!isTimed && length) throw new Refusal('tournament.knockoutLength');
  if (botLacks)
    throw new Refusal('tournament.cannotPost', {
      permission: interaction.ui.t(`permission.${botLacks}`),
    });
  // Permissions do not tell of a private thread, or of a server that has only the commands.
  if ((await services.messages.hasAccess(place.channelId)) === false) {
    throw new Refusal(place.parentId ? 'tournament.notInThread' : 'tournament.needsBot');
  }
  const terms = termsFor(pace, settings, services);
  const plan = {
    format,
    terms,
    startsIn: start,
    minutes: length ?? ARENA_MINUTES,
    mayMakeThread: botMayMakeThread,
  };
  const lobby = openLobby(plan, interaction.by, services.clock.now());
  try {
    await services.play.start(interaction, tournament, () => lobby);
  } catch (error) {
    if (error instanceof Refusal && error.text.key === 'tournament.onlyOne')
      await showAgain(
        newGame({ id: interaction.id, rules: tournament, state: lobby, place }),
        services,
      );
    throw error;
  }
}

/** The tournament in the way may have lost its message, and with it every button that could end it. */
async function showAgain(wanted: StoredGame, { store, games, clock }: Services): Promise<void> {
  await transact(store, bucketAt(wanted.place), async (transaction) => {
    const id = await holderOfKey(transaction, wanted);
    const earlier = id && (await games.get(transaction, id));
    if (!earlier) return;
    const board = { ...earlier.board, recheckAt: clock.now(), restores: undefined };
    games.put(transaction, { ...earlier, board });
  });
}
