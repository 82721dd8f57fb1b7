import type { ChatGame } from '../../discord/boards/chat-game.ts';
import type { Services } from '../../discord/command.ts';
import { type Interaction, mayRunEvents, Refusal } from '../../discord/interaction.ts';
import { gamesPlayedBy } from '../../play/live-games.ts';
import { bucketAt, scopeOf } from '../../play/place.ts';
import { Transaction, transact } from '../../store/transaction.ts';
import { commandButtonId } from '../../ui/button-id.ts';
import { lines } from '../../ui/markdown.ts';
import type { Person } from '../../ui/person.ts';
import { note } from '../../ui/screen.ts';
import { TOURNAMENT } from '../tournaments/games.ts';
import { costsPlace, gamesOfPlayer, rule, rulingOn } from '../tournaments/rulings.ts';
import type { Ruling, Tournament } from '../tournaments/state.ts';
import { mayOrganise } from '../tournaments/state.ts';
import { rulingInWords, titleOf } from '../tournaments/words.ts';
import { DRAFT_LIFE_MS, draftKey, draftKind, dropDraft } from './draft.ts';

export const LONGEST_REASON = 150;

interface Options {
  readonly decision?: Ruling['decision'];
  readonly player?: Person;
  readonly reason?: string;
  readonly game?: number;
}

/** `/ruling` shows what everyone will be told, and asks first. */
export async function askToRule(
  interaction: Interaction,
  { decision, player, reason: typed = '', game: number }: Options,
  services: Services,
): Promise<void> {
  const { by, ui, id, place, reply } = interaction;
  const reason = typed.replace(/\s+/g, ' ').trim();
  const hasWords = /[\p{L}\p{N}\p{S}]/u.test(reason);
  if (!decision || !player || !hasWords || Array.from(reason).length > LONGEST_REASON)
    throw new Refusal('ruling.form', { limit: LONGEST_REASON });
  const candidates = (await tournamentsOf(player, interaction, services)).flatMap((stored) => {
    const tournament = stored.state as Tournament;
    const game = gamesOfPlayer(tournament, player.id).find(
      (each) => each.number === (number ?? each.number),
    );
    return game ? { tournamentId: stored.id, tournament, game } : [];
  });
  // A night may run beside a league, and is then the likelier subject.
  const [found] = candidates.sort((a, b) => a.tournament.minutes - b.tournament.minutes);
  if (!found) throw new Refusal('ruling.noSuchGame');
  const { tournamentId, tournament, game } = found;
  if (!mayOrganise(tournament, by, mayRunEvents(interaction)))
    throw new Refusal('tournament.notOrganiser');

  const asked = { number: game.number, userId: player.id, decision, reason };
  const now = services.time.now();
  const trial = rule(tournament, asked, { by, now, roll: services.roll });
  if (trial.type === 'refused') throw new Refusal(trial.text.key, trial.text.args);
  const draft = { ...asked, tournamentId, expiresAt: now + DRAFT_LIFE_MS };
  await transact(services.store, bucketAt(place), async (transaction) =>
    transaction.put(draftKind, draftKey(by.id, player.id, id), draft),
  );
  const words = rulingInWords(tournament, game, rulingOn(tournament, game, asked, by));
  const button = (verb: string): string => commandButtonId('ruling', verb, player.id, id);
  await reply.whisper(
    note(
      lines(
        ui.t('ruling.ask', { title: titleOf(tournament) }),
        `> ${ui.say(words)}`,
        costsPlace(tournament, by) && ui.t('tournament.removingCosts'),
      ),
      [
        { id: button('yes'), label: ui.t('ruling.confirm'), style: 'danger' },
        { id: button('no'), label: ui.t('button.cancel') },
      ],
    ),
  );
}

/** The answer to that question. The tournament judges the ruling afresh. */
export async function answerRuling(
  interaction: Interaction,
  [verb, playerId = '', commandId = '']: readonly string[],
  services: Services,
): Promise<void> {
  const { by, place, reply, ui } = interaction;
  const stored = { bucket: bucketAt(place), key: draftKey(by.id, playerId, commandId) };
  const draft = await new Transaction(services.store, stored.bucket).get(draftKind, stored.key);
  if (verb !== 'yes') {
    await dropDraft(services, stored);
    await reply.update({
      layout: 'rich',
      blocks: [ui.t(draft ? 'ruling.dropped' : 'ruling.expired')],
    });
    return;
  }
  if (!draft) throw new Refusal('ruling.expired');
  const { tournamentId: gameId, number, userId, decision, reason } = draft;
  const words = ['rule', `${number}`, userId, decision, reason];
  await services.play.click(interaction, { command: TOURNAMENT, gameId, words });
  await dropDraft(services, stored);
}

/** Those under way in this channel, or in the one that holds this thread. */
async function tournamentsOf(
  player: Person,
  { place }: Interaction,
  { store, games }: Services,
): Promise<ChatGame[]> {
  const reads = new Transaction(store, bucketAt(place));
  const keys = await gamesPlayedBy(reads, player.id, scopeOf(place));
  const documents = await reads.getAll(games.kind, keys);
  return documents.flatMap((document, at) =>
    document?.kind === TOURNAMENT &&
    [place.channelId, place.parentId].includes(document.place.channelId)
      ? games.open(keys[at] ?? '', document)
      : [],
  );
}
