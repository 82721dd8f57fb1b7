import { connect4 } from '../../games/connect4/index.ts';
import { commandButtonId } from '../../ui/button-id.ts';
import { type Phrase, type Text, text } from '../../ui/text.ts';
import { TOURNAMENT } from '../tournaments/games.ts';
import { titleOf } from '../tournaments/words.ts';
import type { Schedule } from './schedule.ts';
import { nameOfWeekday } from './when/words.ts';

/** `revive` is `resume` on a public message, so its answer is a new, private one. */
export type Verb =
  'list' | 'show' | 'skip' | 'unskip' | 'stop' | 'resume' | 'revive' | 'move' | 'delete';

export function scheduleButtonId(verb: Verb, ...words: (string | number)[]): string {
  return commandButtonId(TOURNAMENT, verb, ...words);
}

export function nameOfPlan(plan: Pick<Schedule['plan'], 'name' | 'format'>): Phrase {
  return titleOf(plan, connect4.chat.title);
}

/** Each reader sees it in their own zone and language. */
export function dateAndTime(at: number): string {
  return `<t:${Math.floor(at / 1000)}:F>`;
}

export function faultOf({ plan, place }: Schedule): Text {
  return text('schedule.fault', { name: nameOfPlan(plan), channel: `<#${place.channelId}>` });
}

/** Friday 20:00. */
export function exampleTime(language: string): string {
  return `${nameOfWeekday(5, language)} 20:00`;
}
