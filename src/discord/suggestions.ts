import {
  type APIApplicationCommandAutocompleteInteraction,
  InteractionResponseType,
  Routes,
} from 'discord.js';
import type { Ui } from '../ui/text.ts';
import type { Command, Option, Services, Suggestion } from './command.ts';
import { interactionOf } from './payload.ts';

const MOST_SUGGESTIONS = 25;
const LONGEST = 100;

/** Answers someone who is typing into an option. It is not tried again, since the next key asks anew. */
export async function answerTyping(
  payload: APIApplicationCommandAutocompleteInteraction,
  options: Command<Record<string, Option>, never>['options'],
  ui: Ui,
  services: Services,
): Promise<void> {
  const { id, token, by, place } = interactionOf(payload);
  const typed = payload.data.options.find((option) => 'focused' in option && option.focused);
  let suggestions: readonly Suggestion[] | undefined;
  try {
    if (typed && 'value' in typed) {
      const asker = { by, place, ui };
      suggestions = await options?.[typed.name]?.suggest?.(`${typed.value}`, asker, services);
    }
  } catch (error) {
    services.log.error(error);
  }
  const choices = (suggestions ?? [])
    .filter(({ name, value }) => name !== '' && value.length <= LONGEST)
    .slice(0, MOST_SUGGESTIONS)
    .map(({ name, value }) => ({ name: name.slice(0, LONGEST).replace(/\p{Cs}$/u, ''), value }));
  await services.api({
    method: 'POST',
    route: Routes.interactionCallback(id, token),
    body: { type: InteractionResponseType.ApplicationCommandAutocompleteResult, data: { choices } },
  });
}
