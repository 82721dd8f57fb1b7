import { buildPage } from './build-page.js';

await buildPage();
await import('../src/cli/main.ts');
