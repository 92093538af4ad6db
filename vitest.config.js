import { defineConfig } from 'vitest/config';

const withoutBrowser = {
  globalSetup: ['packages/server/src/testing/bundle-command-line.ts'],
  // Vitest makes a getter of every import, which slows the water fivefold, so Node loads the shared rules itself.
  execArgv: ['--import', 'tsx'],
  server: { deps: { external: [/packages\/shared\/src\/(?!.*\.test\.ts)/] } },
  // A worker keeps its modules from file to file, and so loads and optimises them once.
  isolate: false,
  maxWorkers: '100%',
  testTimeout: 120_000,
  hookTimeout: 60_000,
};

/** Software rendering takes every core, so tests with a browser run one file at a time, after the rest. */
const withBrowser = {
  globalSetup: ['e2e/support/browser.ts'],
  fileParallelism: false,
  sequence: { groupOrder: 1 },
  testTimeout: 300_000,
  hookTimeout: 300_000,
};

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['packages/**/*.test.ts', 'tests/*.test.ts', 'tests/{physics/report,releases}/*.test.ts'],
          ...withoutBrowser,
        },
      },
      { test: { name: 'e2e', include: ['e2e/core/*.test.ts'], ...withBrowser } },
      {
        test: {
          name: 'cluster',
          // Here the tests of storage run on PostgreSQL.
          include: ['tests/cluster/**/*.test.ts', 'packages/server/src/storage/**/*.test.ts'],
          ...withoutBrowser,
          globalSetup: [...withoutBrowser.globalSetup, 'tests/cluster/setup.ts'],
          // Takeovers are timed, so nothing runs beside them.
          maxWorkers: 1,
          sequence: { groupOrder: 2 },
        },
      },
      {
        test: { name: 'kills', include: ['tests/crash/*.test.ts'], ...withoutBrowser, testTimeout: 900_000 },
      },
      { test: { name: 'stability', include: ['tests/stability/*.test.ts'], ...withoutBrowser } },
      // This suite mounts small disks, which needs Linux, and root or sudo.
      { test: { name: 'disk', include: ['tests/disk/*.test.ts'], ...withoutBrowser } },
      { test: { name: 'fuzz', include: ['tests/fuzz/*.test.ts'], ...withoutBrowser, testTimeout: 900_000 } },
      // This suite uses every tool and panel, which takes minutes with software rendering. Its pictures are small and
      // it often waits, so two files run at once.
      {
        test: {
          name: 'studio',
          include: ['e2e/studio/*.test.ts'],
          ...withBrowser,
          fileParallelism: true,
          maxWorkers: 2,
        },
      },
      // This suite steps the WGSL kernels on a software adapter for minutes.
      { test: { name: 'kernels', include: ['e2e/kernels/*.test.ts'], ...withBrowser } },
      // This suite needs the package registry, so `npm test` leaves it to `npm run test:install`.
      { test: { name: 'install', include: ['e2e/install/*.test.ts'], ...withBrowser, hookTimeout: 900_000 } },
      // This suite needs Firefox and a display.
      { test: { name: 'firefox', include: ['e2e/firefox/*.test.ts'], ...withBrowser } },
      // This suite needs nginx.
      { test: { name: 'proxy', include: ['e2e/proxy/*.test.ts'], ...withBrowser } },
    ],
  },
});
