import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);
const root = dirname(require.resolve('#package'));

/** A path inside the package, the same whether this runs from src/ or from dist/. */
export function packagePath(...parts: string[]): string {
  return join(root, ...parts);
}
