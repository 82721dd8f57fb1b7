import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const root = dirname(createRequire(import.meta.url).resolve('#package'));

/** A path inside the package, the same whether this runs from src/ or from dist/. */
export function packagePath(...parts: string[]): string {
  return join(root, ...parts);
}
