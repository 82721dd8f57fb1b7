import type { Services } from '../../discord/command.ts';
import { type Interaction, Refusal } from '../../discord/interaction.ts';
import type { Pace } from '../../discord/server-settings.ts';
import { termsFor } from '../../games/two-player/invite.ts';
import type { Game } from '../../play/game.ts';
import { bucketAt } from '../../play/place.ts';
import type { StoredGame } from '../../play/stored-game.ts';
import { transact } from '../../store/transaction.ts';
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
  const lobby = openLobby(plan, interaction.by, services.time.now());
  const outcome = await services.play.start(interaction, tournament, () => lobby);
  if (outcome.type === 'refused' && outcome.inTheWay) await showAgain(outcome.inTheWay, services);
}

/** The tournament in the way may have lost its message, and with it every button that could end it. */
async function showAgain(
  { id, place }: StoredGame,
  { store, games, time }: Services,
): Promise<void> {
  await transact(store, bucketAt(place), async (transaction) => {
    const earlier = await games.get(transaction, id);
    if (!earlier) return;
    const chat = { ...earlier.chat, recheckAt: time.now(), restores: undefined };
    games.put(transaction, { ...earlier, chat });
  });
}
