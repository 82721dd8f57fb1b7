import { messageOf } from '../../base/message-of.ts';

const indented = (text: string): string => text.replace(/^/gm, '    ');

/** Prints the result of one check. `fault` is the cause and its fix, or false if all is well. */
export function report(name: string, fault: string | false): void {
  if (fault !== false) process.exitCode = 1;
  console.log(fault === false ? `✓ ${name}` : `✗ ${name}\n${indented(fault)}`);
}

/** For what the host should know, though it fails nothing. */
export function caution(name: string, text: string): void {
  console.log(`! ${name}\n${indented(text)}`);
}

/** Reports on work that throws its fault. Resolves with undefined if it did. */
export async function check<T>(name: string, work: () => Promise<T> | T): Promise<T | undefined> {
  try {
    const result = await work();
    report(name, false);
    return result;
  } catch (error) {
    report(name, messageOf(error));
    return undefined;
  }
}
