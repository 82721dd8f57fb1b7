import { allComponents, displayedTexts } from '../discord/messages/component-tree.ts';
import type { ChatMessage } from '../discord/model.ts';

/** A button that can be pressed. The bot's custom ids are `game:id:verb:...`. */
export interface SeenButton {
  readonly customId: string;
  readonly game: string;
  readonly verb: string;
  /** The last word of the id, such as a column or a die. */
  readonly number: number;
}

/** All that a person knows of a game. Nothing that reads it may depend on its language. */
export interface Sight {
  readonly text: string;
  readonly buttons: readonly SeenButton[];
  /** The id of whoever's command or click brought the message. */
  readonly startedBy?: string;
  readonly isPrivate: boolean;
}

export function sightOf({ content, components, interaction, visibleTo }: ChatMessage): Sight {
  const placed = allComponents(components);
  const buttons = placed.flatMap(({ component }) => {
    if (!('custom_id' in component) || component.disabled) return [];
    const words = component.custom_id.split(':');
    const [game = '', , verb = ''] = words;
    return [{ customId: component.custom_id, game, verb, number: Number(words.at(-1)) }];
  });
  return {
    text: [content, ...displayedTexts(placed)].join('\n'),
    buttons,
    startedBy: interaction?.user.id,
    isPrivate: visibleTo !== undefined,
  };
}
