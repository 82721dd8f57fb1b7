import { ENGLISH } from '../ui/catalogues.ts';
import { isUser, nameOf, userIds } from '../ui/person.ts';
import { type Game, next, type Step, stale } from './game.ts';
import { type Attempt, type Interaction, Refusal } from './interaction.ts';
import { preferencesOf } from './preferences.ts';
import { linkToBoard, newGame, type StoredGame, withFreshClock, withHeard } from './stored-game.ts';
import { holderOfKey } from './unique-keys.ts';

/** Starts a game in a new message, unless an earlier game stands in its way. */
export async function onStart(
  attempt: Attempt,
  rules: Game,
  state: unknown,
): Promise<Step<StoredGame>> {
  const { transaction, games, interaction, context, isRetry } = attempt;
  const { id, place, publicUi } = interaction;
  const made = await games.get(transaction, id);
  if (made) return isRetry ? showInAnswer(made, interaction) : stale;

  await checkInvited(attempt, rules, state);
  const language = publicUi.language === ENGLISH ? undefined : publicUi.language;
  const game = newGame({ id, rules, place, state, language });
  const earlierId = await holderOfKey(transaction, game);
  // A corrupt game is kept, but must not stop its player from ever starting another.
  const earlier =
    earlierId && (await transaction.unlessCorrupt(() => games.get(transaction, earlierId)));
  if (!earlier || !rules.unique) return showInAnswer(game, interaction);
  if (earlier.heard.includes(id) && !isRetry) return stale;

  const step = rules.unique.onConflict(earlier.state, state, context.now);
  if (step === 'resume') return showInAnswer(withFreshClock(earlier, context.now), interaction);
  if (step.type === 'refused')
    throw new Refusal(step.text.key, step.text.args, linkToBoard(earlier));
  return step.type === 'next' ? showInAnswer({ ...game, state: step.state }, interaction) : step;
}

/** Those whom a new game waits for, and who are not in it yet, may have turned challenges off. */
async function checkInvited(
  { store, context, interaction }: Attempt,
  rules: Game,
  state: unknown,
): Promise<void> {
  const willing = userIds([context.by, ...rules.people.players(state)]);
  for (const guest of rules.waitsFor(state)) {
    if (!isUser(guest) || willing.includes(guest.id)) continue;
    const { challenges } = await preferencesOf(store, guest.id);
    // A button has no options to leave out.
    if (challenges === false)
      throw new Refusal(interaction.clicked ? 'game.noRematches' : 'game.noChallenges', {
        player: nameOf(guest),
      });
  }
}

/** Makes the answer to this interaction the game's board. */
export function showInAnswer(
  game: StoredGame,
  { id, token, arrivedAt }: Interaction,
): Step<StoredGame> {
  const posting = { value: token, at: arrivedAt };
  return next(withHeard({ ...game, board: { ...game.board, posting } }, id));
}
