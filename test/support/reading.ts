import type { ChatMessage } from '../../src/playground/discord/model.ts';

interface Part {
  type: number;
  content?: string;
  label?: string;
  custom_id?: string;
  url?: string;
  disabled?: boolean;
  style?: number;
  emoji?: { name?: string; id?: string };
  components?: Part[];
  accessory?: Part;
}

type Readable = Pick<ChatMessage, 'content' | 'components'>;

function flatten(parts: Part[]): Part[] {
  return parts.flatMap((part) => [
    part,
    ...flatten(part.components ?? []),
    ...(part.accessory ? [part.accessory] : []),
  ]);
}

const partsOf = (message: Readable) => flatten(message.components as Part[]);

export function textOf(message: Readable) {
  const texts = partsOf(message).map((part) => part.content);
  return [message.content, ...texts].filter(Boolean).join('\n');
}

export function buttonsOf(message: Readable) {
  return partsOf(message).filter((part) => part.type === 2);
}

/** Each row's labels. */
export function rowsOf(message: Readable) {
  const rows = partsOf(message).filter((part) => part.type === 1);
  return rows.map((row) => row.components?.map((button) => button.label));
}

export function buttonId(message: Readable, label: string) {
  const id = buttonsOf(message).find((button) => button.label === label)?.custom_id;
  if (!id) throw new Error(`No button "${label}" on:\n${textOf(message)}`);
  return id;
}

/** The deadline that a board shows, in milliseconds and rounded down to a second. */
export function deadlineOf(message: Readable) {
  return Number(/<t:(\d+):R>/.exec(textOf(message))?.[1]) * 1000;
}

/** A board's columns so far, such as `4453`. */
export function movesOf(message: Readable) {
  return /Moves: ([\d ]*)/.exec(textOf(message))?.[1]?.replaceAll(' ', '');
}
