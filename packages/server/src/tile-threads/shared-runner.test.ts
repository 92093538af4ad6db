import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import { applyCommand } from '@spillway/shared/edits/apply';
import { runToEnd } from '@spillway/shared/task';
import { twinOf } from '@spillway/shared/testing/plain-twin';
import { randomCaveWorld, randomSandyWorld } from '@spillway/shared/testing/random-worlds';
import { add, configure, flood, remove, scene } from '@spillway/shared/testing/scenes';
import { kernelsFor } from '@spillway/shared/water/simd/memory';
import type { TileThreads } from '@spillway/shared/water/simd/tile-threads';
import { SimdWater } from '@spillway/shared/water/simd-water';
import { hashOf, type Simulation } from '@spillway/shared/world/world';
import { afterAll, expect, inject, onTestFinished, test, vi } from 'vitest';
import { BatchQueue } from './batch-queue';
import { type SharingOptions, tileThreadsOf } from './shared-runner';
import { createTeam, type Messages, openChannel, STARTS, type Team } from './team';
import { TileHelpers } from './tile-helpers';

const entry = new URL('tile-worker.js', pathToFileURL(inject('commandLine')));
const PATIENTLY = { timeout: 30_000, interval: 5 };

/** Shares even a small world, tile by tile, and counts the tiles that its own thread did not run. */
function shared(world: Simulation, team: Team, options?: Partial<SharingOptions>) {
  const threads = tileThreadsOf(team, { minSlots: 0, minBatches: 1, ...options });
  const tiles = { helped: 0 };
  const counting: TileThreads = {
    countFor: threads.countFor,
    attach(memory, kernels) {
      const runPass = (pass: number, tile: number): void => {
        tiles.helped--;
        kernels.runPass(pass, tile);
      };
      const runner = threads.attach(memory, { ...kernels, runPass });
      return {
        run(pass, batches) {
          tiles.helped += batches.flat().length;
          return runner.run(
            pass,
            batches.flat().map((tile) => [tile]),
          );
        },
      };
    },
  };
  return {
    tiles,
    twin: twinOf(world, (slots) => new SimdWater(slots, counting)),
    alone: twinOf(world, (slots) => new SimdWater(slots)),
  };
}

/** Steps both copies until helpers have run so many more tiles, and compares them all the way. */
async function stepUntilHelped(
  { tiles, twin, alone }: ReturnType<typeof shared>,
  count: number,
): Promise<void> {
  for (const end = tiles.helped + count; tiles.helped < end; await setImmediate()) {
    for (const world of [twin, alone]) world.step(4);
    expect([hashOf(twin), twin.ledger, twin.sandLedger]).toEqual([
      hashOf(alone),
      alone.ledger,
      alone.sandLedger,
    ]);
  }
}

function inRain(world: Simulation): Simulation {
  applyCommand(world, configure({ rain: 40, evaporation: 30 }));
  return world;
}

const pond = (): Simulation => inRain(scene([96, 16, 64], flood([0, 0, 0], [40, 8, 40])));

const helpers = new TileHelpers(3, console.error, { entry, idleMs: 600_000 });
afterAll(() => helpers.close());

test.each([
  ['caves', () => randomCaveWorld(3, [96, 16, 64])],
  ['caves with sand', () => randomSandyWorld(4, [64, 16, 64])],
  ['a planet with sand', () => randomSandyWorld(5)],
])('helper threads give the bits of one thread in %s', async (_, create) => {
  await stepUntilHelped(shared(inRain(create()), helpers.team), 200);
  expect(helpers.runningCount).toBe(2);
});

test('helpers follow a world into a larger memory', async () => {
  const pair = shared(inRain(scene([64, 48, 32], flood([0, 0, 0], [15, 40, 31]))), helpers.team);
  await stepUntilHelped(pair, 5);
  const { buffer } = pair.twin.water.state;
  for (let y = 4; pair.twin.water.state.buffer === buffer; y += 2)
    for (const world of [pair.twin, pair.alone]) applyCommand(world, add([0, y, 0], [60, y, 31]));
  await stepUntilHelped(pair, 20);
});

test('a small world that asks for help gets it in mid-flow, and keeps it as it grows', async () => {
  const pair = shared(inRain(randomSandyWorld(4, [64, 48, 32])), helpers.team, { minSlots: Infinity });
  for (const world of [pair.twin, pair.alone]) world.step(7);
  expect(pair.twin.water.state.buffer).not.toBeInstanceOf(SharedArrayBuffer);
  pair.twin.water.askForHelp();
  const { buffer } = pair.twin.water.state;
  await stepUntilHelped(pair, 5);
  pair.twin.water.askForHelp();
  expect(pair.twin.water.state.buffer === buffer).toBe(true);
  for (const world of [pair.twin, pair.alone]) applyCommand(world, remove([0, 0, 0], [63, 47, 31]));
  for (let y = 1; pair.twin.water.state.buffer === buffer; y += 2)
    for (const world of [pair.twin, pair.alone]) applyCommand(world, add([0, y, 0], [60, y, 31]));
  await stepUntilHelped(pair, 5);
});

test('helpers end when a world goes quiet, which frees its memory, and new ones come when it has work', async () => {
  const own = new TileHelpers(2, console.error, { entry, idleMs: 200 });
  onTestFinished(() => own.close());
  const pair = shared(pond(), own.team);
  expect(own.runningCount).toBe(0);
  await stepUntilHelped(pair, 5);
  await vi.waitFor(() => expect(own.runningCount).toBe(0), PATIENTLY);
  await stepUntilHelped(pair, 5);
});

test('a small world has no shared memory, and a large one with few tiles awake asks for no helper', () => {
  const team = createTeam(2, 1000);
  const requests = openChannel(team, 'requests');
  onTestFinished(() => requests.close());
  const isSharedAfterStep = (minSlots?: number): boolean => {
    const world = twinOf(
      pond(),
      (slots) => new SimdWater(slots, tileThreadsOf(team, minSlots ? { minSlots } : {})),
    );
    world.step(2);
    return world.water.state.buffer instanceof SharedArrayBuffer;
  };
  expect([isSharedAfterStep(), isSharedAfterStep(1)]).toEqual([false, true]);
  expect(receiveMessageOnPort(requests as unknown as MessagePort)).toBeUndefined();
});

/** Pauses a world's step after its first batch, and takes the part of its one helper. */
function pausedStep(options?: Partial<SharingOptions>) {
  const team = createTeam(1, 1000);
  const [worlds, requests] = [openChannel(team, 'worlds'), openChannel(team, 'requests')];
  onTestFinished(() => [worlds, requests].forEach((channel) => channel.close()));
  const receive = (channel: object) => receiveMessageOnPort(channel as MessagePort)?.message;
  Atomics.add(team.words, STARTS, 1);
  const { twin, alone } = shared(pond(), team, options);
  const step = twin.water.stepTask(1, 0);
  step.next();
  const { memory, queue } = receive(worlds) as Messages['worlds'];
  return {
    twin,
    alone,
    step,
    queue: new BatchQueue(queue),
    kernels: kernelsFor(memory, 1),
    lastRequest: () => [receive(requests), receive(requests)][1],
  };
}

test('a world does not wait for a helper that has claimed nothing', () => {
  const { twin, alone, step, queue, kernels } = pausedStep({ hungMs: 0 });
  expect(queue.runNext(kernels, 1)).toBe(true);
  runToEnd(step);
  alone.water.step(1, 0);
  expect(twin.water.hashes.all()).toEqual(alone.water.hashes.all());
});

test('a helper that fails in a batch fails the step, and every later one', () => {
  const { twin, step, queue, kernels } = pausedStep();
  const broken = { ...kernels, runPass: (pass: number) => kernels.runPass(pass, 1 << 18) };
  expect(() => queue.runNext(broken, 1)).toThrow('out of bounds');
  expect(() => runToEnd(step)).toThrow('A helper thread failed');
  expect(() => twin.step(1)).toThrow('an earlier step did not finish');
});

test('a helper that hangs in a batch fails the step, which asks for it to be ended', () => {
  const { twin, step, queue, kernels, lastRequest } = pausedStep({ hungMs: 20 });
  // The world goes on while the helper is inside its batch.
  const runPass = (): void => expect(() => runToEnd(step)).toThrow('did not finish its tiles');
  expect(queue.runNext({ ...kernels, runPass }, 1)).toBe(true);
  expect(lastRequest()).toEqual({ hung: [1] });
  expect(() => twin.step(1)).toThrow('an earlier step did not finish');
});

test('a helper that is reported as hung is ended and replaced', async () => {
  const pair = shared(pond(), helpers.team);
  await stepUntilHelped(pair, 1);
  await vi.waitFor(() => expect(helpers.team.words[STARTS]).toBe(2), PATIENTLY);
  const requests = openChannel(helpers.team, 'requests');
  onTestFinished(() => requests.close());
  requests.postMessage({ hung: [1] });
  await vi.waitFor(() => expect(helpers.runningCount).toBe(1), PATIENTLY);
  requests.postMessage({ hung: [] });
  await vi.waitFor(() => expect(helpers.team.words[STARTS]).toBe(3), PATIENTLY);
  await stepUntilHelped(pair, 20);
});
