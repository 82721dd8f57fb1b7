const CONTROLS = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
const MARKUP = /[\\*_~`|<>[\]#@:/-]|(?<=\d)\./g;

/** A tall stack of accents is drawn over the lines round it. */
const STACKED_MARKS = /(?<=\p{M}{4})\p{M}/gu;
/** The blocks that Unicode sets aside for scripts that run from right to left. */
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Users' text as it was typed: no formatting, mention, link or line break survives. */
export function escapeText(text: string): string {
  return text.replace(CONTROLS, '').replace(STACKED_MARKS, '').replace(MARKUP, '\\$&');
}

/** Keeps a name that runs from right to left from pulling the numbers beside it along. */
export function isolate(shown: string, name = shown): string {
  return RIGHT_TO_LEFT.test(name) ? `\u2068${shown}\u2069` : shown;
}

/** Lines of one text block, without the ones that do not apply. */
export function lines(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n');
}

export function small(line: string): string {
  return `-# ${line}`;
}

/** The angle brackets stop Discord from adding a preview. */
export function link(label: string, url: string): string {
  return `[${label}](<${url}>)`;
}

export function mentionRole(id: string): string {
  return `<@&${id}>`;
}

export function countdown(at: number): string {
  return `<t:${Math.floor(at / 1000)}:R>`;
}

export function dateAndClock(at: number): string {
  return `<t:${Math.floor(at / 1000)}:f>`;
}

/** A countdown can freeze on phones, so the clock time goes with it. */
export function countdownAndClock(at: number, withDate = false): string {
  return `${countdown(at)} (<t:${Math.floor(at / 1000)}:${withDate ? 'f' : 't'}>)`;
}
