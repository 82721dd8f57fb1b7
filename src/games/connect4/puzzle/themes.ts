/** Easiest first. README.md defines each. */
export const THEMES = ['fork', 'stack', 'open-three', 'quiet', 'counter', 'zugzwang'] as const;

export type Theme = (typeof THEMES)[number];

/** By the word in the file of puzzles, where an open three is `open`. */
export function themeNamed(word: string | undefined): Theme | undefined {
  return word === 'open' ? 'open-three' : THEMES.find((theme) => theme === word);
}
