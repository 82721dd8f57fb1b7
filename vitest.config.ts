import { configDefaults, defineConfig } from 'vitest/config';

/** What no wound clock can shorten: `npm run test:slow`. */
export const SLOW = [
  // Failovers, kills, outages, slow lines and full disks.
  'test/slow/*.test.ts',
  'test/store/{full-disk,redis-connection,redis-replicas}.test.ts',
  // The built command is the subject, so each test boots it.
  'test/e2e/{backup,doctor-channel,hosting,hosting-page,naming-redis,starting,store-owner}.test.ts',
  'test/browser/playground.test.ts',
  'test/cli/env-file.test.ts',
  'test/discord/proxy.test.ts',
  // Each builds the bot anew, with a safeguard taken out.
  'test/simulation/*sabotage.test.ts',
];

/** `vi.mock` cannot replace a module that an earlier file has loaded. */
const MOCKING = ['test/ui/screens.test.ts'];

export const shared = {
  testTimeout: 60_000,
  hookTimeout: 60_000,
  expect: { poll: { timeout: 20_000, interval: 20 } },
  // End-to-end tests often wait, so several run at once even on a small machine.
  maxWorkers: 6,
  // Loading discord.js and the bot anew for each file would cost more than most files' tests.
  isolate: false,
  // Node runs these bundles as they are, which is quicker than through Vite.
  server: { deps: { external: [/\/\.cache\//] } },
};

export const globalSetup = 'test/support/global-setup.ts';

export default defineConfig({
  test: {
    globalSetup,
    projects: [
      {
        test: {
          ...shared,
          name: 'tests',
          include: ['test/**/*.test.ts'],
          exclude: [...configDefaults.exclude, 'test/install/**', ...SLOW, ...MOCKING],
        },
      },
      { test: { ...shared, name: 'mocking', include: MOCKING, isolate: true } },
    ],
  },
});
