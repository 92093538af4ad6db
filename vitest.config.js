import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

// The workers inherit this, and so does each process that a test starts.
const preload = JSON.stringify(join(import.meta.dirname, 'scripts/optimise-later.cjs'));
process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} --require ${preload}`;

/** Tests often wait for a socket, a clock or a child process, so it takes an extra worker to keep the cores busy. */
const WORKERS = availableParallelism() + 1;

/** Vitest starts with the largest files. These are small but slow, and would be left running alone at the end. */
const SLOW_FILES =
  /(together|releases\/(data|program)|simd-water|drawing|currents|section|studio\/(effects|sand-worlds|damage))\.test\.ts$/;

class SlowFilesFirst extends BaseSequencer {
  async sort(files) {
    const byProject = new Map();
    for (const file of await super.sort(files))
      byProject.set(file.project, [...(byProject.get(file.project) ?? []), file]);
    const isSlow = ({ moduleId }) => Number(SLOW_FILES.test(moduleId));
    // A project's files stay together, since a worker keeps its modules only within one project.
    return [...byProject.values()].flatMap((group) => group.sort((a, b) => isSlow(b) - isSlow(a)));
  }
}

/** A poll ends as soon as its condition holds, so a long deadline costs nothing, and a busy machine fails no test. */
const expect = { poll: { timeout: 60_000 } };

const withoutBrowser = {
  expect,
  globalSetup: ['packages/server/src/testing/bundle-command-line.ts'],
  // Vitest makes a getter of every import, which slows the water fivefold, so Node loads the shared rules itself.
  execArgv: ['--import', 'tsx'],
  server: { deps: { external: [/packages\/shared\/src\/(?!.*\.test\.ts)/] } },
  // A worker keeps its modules from file to file, and so loads and optimises them once.
  isolate: false,
  maxWorkers: WORKERS,
  testTimeout: 120_000,
  hookTimeout: 60_000,
};

const withBrowser = {
  expect,
  globalSetup: ['e2e/support/browser.ts'],
  // Node loads the built package itself, and only once in each worker.
  server: { deps: { external: [/\/dist\/[\w-]+\.js$/] } },
  isolate: false,
  // Software rendering spreads over the cores by itself, so more files at once would gain nothing.
  maxWorkers: 3,
  sequence: { groupOrder: 1 },
  testTimeout: 300_000,
  hookTimeout: 300_000,
};

export default defineConfig({
  test: {
    sequence: { sequencer: SlowFilesFirst },
    projects: [
      {
        test: {
          name: 'unit',
          include: ['packages/**/*.test.ts', 'tests/*.test.ts', 'tests/{physics/report,releases}/*.test.ts'],
          ...withoutBrowser,
        },
      },
      // These share their workers with the unit tests.
      {
        test: {
          name: 'e2e',
          include: ['e2e/core/*.test.ts'],
          ...withBrowser,
          maxWorkers: WORKERS,
          sequence: { groupOrder: 0 },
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
      { test: { name: 'stability', include: ['tests/stability/*.test.ts'], ...withoutBrowser } },
      // This suite mounts small disks, which needs Linux, and root or sudo.
      { test: { name: 'disk', include: ['tests/disk/*.test.ts'], ...withoutBrowser } },
      { test: { name: 'fuzz', include: ['tests/fuzz/*.test.ts'], ...withoutBrowser, testTimeout: 900_000 } },
      // This suite uses every tool and panel, which takes minutes with software rendering.
      { test: { name: 'studio', include: ['e2e/studio/*.test.ts'], ...withBrowser } },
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
