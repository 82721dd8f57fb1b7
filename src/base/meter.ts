/** `private` is an answer for its user only, such as a refusal. `duplicate` was heard twice. */
export type AnswerKind = 'shown' | 'private' | 'duplicate' | 'unanswered' | 'error';

/** Hears what a host may want to count. */
export interface Meter {
  answered(ms: number): void;
  acted(outcome: AnswerKind): void;
  storeFailed(): void;
  discordFailed(code: string): void;
}

export const unmetered: Meter = { answered() {}, acted() {}, storeFailed() {}, discordFailed() {} };
