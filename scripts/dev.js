import { buildKernel } from './build-kernel.js';
import { buildPage } from './build-page.js';

await buildKernel();
await buildPage();
await import('../src/cli/main.ts');
