import { defineConfig } from 'vitest/config';

// Apart from `npm test`, because these tests download packages. They build copies of their own.
export default defineConfig({
  test: {
    include: ['test/install/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 600_000,
    maxWorkers: 1,
  },
});
