/** A subcommand as this user must type it: from a clone, or installed. */
export function commandLine(subcommand?: string): string {
  if (process.env.npm_lifecycle_event !== 'start') return `fours ${subcommand ?? ''}`.trim();
  return subcommand ? `npm start -- ${subcommand}` : 'npm start';
}
