import type { Services } from '../../discord/command.ts';
import { type Interaction, mayRunEvents, Refusal } from '../../discord/interaction.ts';
import type { Game } from '../../play/game.ts';
import { bucketAt } from '../../play/place.ts';
import type { StoredGame } from '../../play/stored-game.ts';
import { transact } from '../../store/transaction.ts';
import { openLobby } from './lobby.ts';
import { type PlanOptions, planFrom } from './plan.ts';

interface Options extends PlanOptions {
  /** In minutes from now. */
  readonly start?: number;
  readonly startsAt?: number;
}

/** Refuses unless this person may open a tournament here, and the bot could run it. */
export async function checkMayOpen(interaction: Interaction, services: Services): Promise<void> {
  const { place, settings, botLacks } = interaction;
  if (!place.guildId || place.bot === 'absent') throw new Refusal('tournament.needsBot');
  if (!mayRunEvents(interaction) && settings.organisers !== 'anyone')
    throw new Refusal('tournament.notManager');
  if (botLacks)
    throw new Refusal('tournament.cannotPost', {
      permission: interaction.ui.t(`permission.${botLacks}`),
    });
  // Permissions do not tell of a private thread, or of a server that has only the commands.
  if ((await services.messages.hasAccess(place.channelId)) === false) {
    throw new Refusal(place.parentId ? 'tournament.notInThread' : 'tournament.needsBot');
  }
}

/** Opens a lobby, or says why none can be opened here. */
export async function openTournament(
  tournament: Game,
  interaction: Interaction,
  options: Options,
  services: Services,
): Promise<void> {
  await checkMayOpen(interaction, services);
  const [plan, now] = [planFrom(options, interaction, services), services.time.now()];
  const { start, startsAt = start && now + start * 60_000 } = options;
  const lobby = openLobby(plan, interaction.by, now, startsAt);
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
