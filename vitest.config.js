import { defineConfig } from 'vitest/config';

const FIREFOX = 'e2e/firefox.test.ts';
const INSTALL = 'e2e/install.test.ts';
const PROXY = 'e2e/proxy.test.ts';
const STUDIO =
  'e2e/{studio,fallback,input,files,layout,living-water,requests,ownership,slips,shared-work}.test.ts';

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
  globalSetup: ['e2e/browser.ts'],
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
          include: ['packages/**/*.test.ts', 'tests/*.test.ts', 'tests/releases/*.test.ts'],
          ...withoutBrowser,
        },
      },
      {
        test: {
          name: 'e2e',
          include: ['e2e/**/*.test.ts'],
          exclude: [FIREFOX, INSTALL, PROXY, STUDIO],
          ...withBrowser,
        },
      },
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
      // It mounts small disks, which needs Linux, and root or sudo.
      { test: { name: 'disk', include: ['tests/disk/*.test.ts'], ...withoutBrowser } },
      { test: { name: 'fuzz', include: ['tests/fuzz/*.test.ts'], ...withoutBrowser, testTimeout: 300_000 } },
      // A tour of every tool and panel, which takes minutes in software.
      { test: { name: 'studio', include: [STUDIO], ...withBrowser } },
      // It needs the package registry, so `npm test` leaves it to `npm run test:install`.
      { test: { name: 'install', include: [INSTALL], ...withBrowser } },
      // It needs Firefox and a display.
      { test: { name: 'firefox', include: [FIREFOX], ...withBrowser } },
      // It needs nginx.
      { test: { name: 'proxy', include: [PROXY], ...withBrowser } },
    ],
  },
});
