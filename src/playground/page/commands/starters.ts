import type { OptionValues } from '../../protocol.ts';
import { type CommandScope, USER } from './options.ts';

interface Starter {
  readonly text: string;
  readonly description: string;
  readonly name: string;
  readonly options: OptionValues;
}

/** Commands that run in one tap. One that starts with a person names the other player. */
export function starters({ commands, people, viewer }: CommandScope): Starter[] {
  const other = people.find(({ id }) => id !== viewer.id);
  return commands
    .filter(({ options }) => !options.some(({ required }) => required))
    .map(({ name, description, options: [first] }) =>
      other && first?.type === USER
        ? {
            name,
            description,
            text: `/${name} @${other.name}`,
            options: { [first.name]: other.id },
          }
        : { name, description, text: `/${name}`, options: {} },
    );
}
