/** Something the host can mend. Its message names the cause and the fix, and no stack is shown. */
export class Problem extends Error {}

/** Turns a failure to listen on a port into its cause and fix. */
export function explainListening(setting: string, port: number): (error: unknown) => never {
  return (error) => {
    const { code, syscall, message } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE') {
      throw new Problem(
        `Port ${port} is in use, perhaps by another Fours. Stop that, or change ${setting}.`,
      );
    }
    if (syscall !== 'listen' && syscall !== 'getaddrinfo') throw error;
    throw new Problem(`Cannot listen on port ${port} (${message}). Check ${setting} and its host.`);
  };
}

/** A command to suggest, as this user must type it: with npm in a clone, or as `fours`. */
export function commandLine(subcommand?: string): string {
  if (process.env.npm_lifecycle_event !== 'start') return `fours ${subcommand ?? ''}`.trim();
  return subcommand ? `npm start -- ${subcommand}` : 'npm start';
}
