import { defineConfig } from 'vitest/config';
import { globalSetup, SLOW, shared } from './vitest.config.ts';

// Fewer at once, since some of these play against a real clock.
export default defineConfig({
  test: { ...shared, globalSetup, include: SLOW, maxWorkers: 4, testTimeout: 180_000 },
});
