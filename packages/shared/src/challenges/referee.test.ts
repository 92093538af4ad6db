import { expect, test } from 'vitest';
import { applyCommand } from '../edits/apply';
import type { Command } from '../edits/command';
import { parseCommand } from '../edits/command-schema';
import { FloodHistory } from '../flood/history';
import { readWorldFile, writeWorldFile } from '../formats/spillway/world-file';
import { recoverTask } from '../sync/log/recovery';
import { freshSnapshot, restoreSnapshot } from '../sync/log/restore';
import { add, depthsAt, flood, imbalance, place, scene } from '../testing/scenes';
import { SimulatedRoom } from '../testing/simulated-room';
import type { Box, Vec3 } from '../vector';
import { openImage, takeImage } from '../world/image';
import { hourAt } from '../world/time-of-day';
import { hashOf, type Simulation } from '../world/world';
import type { Challenge, ChallengeRules } from './challenge';
import { statusOf } from './status';

const box = (low: Vec3, high: Vec3): Box => [low, high];
const remove = (low: Vec3, high: Vec3): Command => ({ tool: 'remove', shape: { box: [low, high] } });
const [RELEASE, RETRY, UNDO]: Command[] = [{ tool: 'release' }, { tool: 'retry' }, { tool: 'undo' }];
const WALL = add([20, 2, 0], [20, 8, 15]);

const RULES: ChallengeRules = {
  title: 'The hut',
  brief: 'Keep it dry.',
  budget: 200,
  stars: [150, 112],
  prices: { build: 1, dig: 2, sand: 1, scoop: 1, fixtures: { gate: 5, gauge: 0 } },
  protect: [box([0, 0, 0], [2, 15, 15])],
  release: { adjust: [['Dam', { height: 0 }]] },
  seconds: 5,
  goals: [{ kind: 'dry', noun: 'huts', places: [{ name: 'the hut', box: box([24, 2, 6], [26, 5, 8]) }] }],
};

/** A lake behind a gate at x = 8, then a heap of sand and a wooden post, and a hut at x = 25. */
function valley(changes: Partial<ChallengeRules> = {}): Simulation {
  return scene(
    [40, 16, 16],
    add([0, 0, 0], [39, 1, 15]),
    place('Dam', { kind: 'gate', box: box([8, 2, 0], [8, 9, 15]) }),
    flood([0, 2, 0], [7, 6, 15]),
    { tool: 'sand', at: [14, 2, 4], radius: 2, amount: 1.5 },
    { tool: 'add', shape: { box: box([10, 2, 12], [10, 4, 12]) }, color: '#852', kind: 'leaves' },
    parseCommand({ tool: 'setChallenge', rules: { ...RULES, ...changes } }),
  );
}

function apply(world: Simulation, ...commands: Command[]): Simulation {
  for (const command of commands) applyCommand(world, command);
  return world;
}

function run(world: Simulation) {
  apply(world, RELEASE).step(1000);
  return statusOf(world)!;
}

test('the time of day is the players’ own in every phase, and outlasts Retry', () => {
  const world = apply(valley(), { tool: 'configure', settings: { hour: 20, dayLength: 60 } });
  run(world);
  // The run's five seconds are two hours.
  expect(hourAt(world.settings, world.tick)).toBeCloseTo(22);
  apply(world, RETRY);
  expect(hourAt(world.settings, world.tick)).toBeCloseTo(22);
});

test('the water stands still until Release, and a verdict says why the run was lost or won', () => {
  const world = valley();
  const start = hashOf(world);
  world.step(50);
  expect([world.tick, hashOf(world)]).toEqual([0, start]);
  expect(run(world)).toMatchObject({ phase: 'lost', stars: 0, elapsed: 5, best: null });
  expect(statusOf(world)?.verdict).toMatch(/^The hut flooded after \d s, \d\.\d m deep\.$/);
  expect(() => apply(world, WALL)).toThrow(/Press Retry/);
  expect(() => apply(world, RELEASE)).toThrow(/released already/);

  expect(hashOf(apply(world, RETRY))).toBe(start);
  expect(run(apply(world, WALL))).toMatchObject({ phase: 'won', spent: 112, stars: 3, tries: 2 });
  expect(run(apply(world, RETRY, add([30, 2, 0], [30, 2, 0])))).toMatchObject({
    stars: 2,
    verdict: 'The hut stayed dry.',
    best: { spent: 112, stars: 3 },
  });
  expect(imbalance(world)).toBe(0);
});

test("a flood's record stops with the run, even between two of its samples", () => {
  const world = valley();
  const floods = new FloodHistory(world);
  applyCommand(world, RELEASE);
  floods.noteCommand(RELEASE);
  floods.step(1000);
  expect([world.tick, Math.max(...floods.read('depth')!) > 1]).toEqual([150, true]);
});

test('cost is the difference from the start, so undo and removal refund, even after a run has broken the work', () => {
  const world = valley();
  const spentAfter = (...commands: Command[]): number => apply(world, ...commands).challenge!.spent;
  expect(spentAfter(add([30, 0, 0], [30, 0, 3]))).toBe(0);
  expect(spentAfter(remove([32, 1, 0], [32, 1, 2]))).toBe(6);
  expect(spentAfter(add([32, 1, 0], [32, 1, 2]))).toBe(0);
  expect(spentAfter(add([14, 2, 4], [14, 5, 4]))).toBe(4);
  expect(spentAfter(UNDO)).toBe(0);
  expect(spentAfter({ tool: 'sand', at: [34, 2, 8], radius: 0, amount: 3 })).toBe(3);
  expect(spentAfter(UNDO)).toBe(0);
  for (const height of [0, 2]) {
    expect(spentAfter(place('Mine', { kind: 'gate', box: box([30, 2, 0], [30, 3, 2]), height }))).toBe(11);
    expect(spentAfter({ tool: 'dismantle', id: 'Mine' })).toBe(0);
  }

  const hedge: Command = {
    tool: 'add',
    shape: { box: box([10, 2, 2], [10, 3, 2]) },
    color: '#852',
    kind: 'leaves',
  };
  const built = hashOf(apply(world, hedge));
  run(world);
  expect(world.basins.basinAt(world.grid.columnAt(10, 2), 2)).toBeDefined();
  expect(hashOf(apply(world, RETRY))).toBe(built);
  expect(spentAfter(UNDO)).toBe(0);
});

test.each<[string, Command, RegExp]>([
  ['a drain', { tool: 'drain', shape: { sphere: [4, 4, 4], radius: 9 } }, /does not allow/],
  ['drying', { tool: 'dry' }, /does not allow/],
  ['a sink', place('Sink', { kind: 'sink', at: [12, 2, 8], rate: 900 }), /does not allow a sink/],
  ['a setting', { tool: 'configure', settings: { speed: 2, evaporation: 256 } }, /Only the speed/],
  ['a change of kind', { tool: 'recolor', voxel: 1, color: '#888', kind: 'forest' }, /does not allow/],
  ['an undo of the start', UNDO, /nothing to undo/],
  ['a wall over the budget', add([20, 2, 0], [21, 8, 15]), /costs 224, and only 200/],
  ['protected ground', remove([2, 1, 0], [3, 1, 0]), /protected/],
  ['filling the hut', add([24, 2, 6], [26, 5, 8]), /protected/],
  ['sand in the hut', { tool: 'sand', at: [25, 2, 7], radius: 2, amount: 1 }, /protected/],
  ['grass', { tool: 'sand', at: [14, 2, 4], radius: 2, amount: 0, binding: 'grass' }, /grass/],
  [
    'a gate round the hut',
    place('Lid', { kind: 'gate', box: box([24, 2, 6], [26, 3, 8]), height: 0 }),
    /protected/,
  ],
  ['opening the dam', { tool: 'setGate', id: 'Dam', height: 0 }, /part of the challenge|protected/],
  ['removing the dam', { tool: 'dismantle', id: 'Dam' }, /part of the challenge/],
  ['a hole in the dam', remove([8, 2, 0], [8, 2, 0]), /inside a gate/],
])('%s is refused, and changes nothing', (_, command, reason) => {
  const world = valley();
  const before = [hashOf(world), world.challenge, world.history.stored()];
  expect(() => apply(world, command)).toThrow(reason);
  expect([hashOf(world), world.challenge, world.history.stored()]).toEqual(before);
});

test('a gate across two tiles is priced and guarded in both', () => {
  const world = apply(valley(), place('Long', { kind: 'gate', box: box([30, 2, 0], [33, 3, 0]) }));
  expect(world.challenge?.spent).toBe(5 + 8);
  for (const x of [30, 33]) {
    const shape = { box: box([x, 2, 0], [x, 2, 0]) };
    expect(() => apply(world, { tool: 'add', shape, color: '#852', kind: 'wood' })).toThrow(/inside a gate/);
  }
});

test('a replay goes on if its run ends sooner than the logged one did', () => {
  const log = [RELEASE, RETRY].map((command, i) => ({
    seq: i + 1,
    tick: 200 * i,
    edits: [{ player: 'ada', sender: 'ada', stroke: i, counter: i + 1, command }],
  }));
  const task = recoverTask({ snapshot: { seq: 0, image: takeImage(valley()), counters: [] }, log });
  let step = task.next();
  for (let i = 0; i < 1000 && !step.done; i++) step = task.next();
  expect(step.done && step.value.timeline.world.challenge).toMatchObject({ phase: 'building', tries: 1 });
});

test('a redo or an undo cannot pass the budget, with voxels or with sand', () => {
  for (const [make, unmake] of [
    [add([30, 2, 0], [30, 8, 15]), remove([30, 2, 0], [30, 8, 15])],
    [1, -1].map((sign): Command => ({ tool: 'sand', at: [33, 2, 8], radius: 4, amount: 4 * sign })),
  ]) {
    const world = apply(valley(), make, unmake);
    applyCommand(world, WALL, { player: 'other' });
    expect(() => apply(world, UNDO)).toThrow(/of the budget is left/);
    applyCommand(world, UNDO, { player: 'other' });
    expect(apply(world, UNDO).challenge?.spent).toBeGreaterThan(88);
  }
});

test('the same building gets the same run, whatever was done on the way, and lifts no water', () => {
  const pillar = add([5, 2, 5], [5, 11, 5]);
  const gauges = [12, 18].map((x) => place(`Gauge ${x}`, { kind: 'gauge', at: [x, 2, 8] }));
  const direct = apply(valley(), pillar, WALL, ...gauges);
  const roundabout = apply(
    valley(),
    add([4, 2, 4], [6, 9, 6]),
    UNDO,
    add([13, 2, 3], [15, 4, 5]),
    UNDO,
    WALL,
  );
  apply(roundabout, RELEASE).step(37);
  apply(roundabout, RETRY, ...gauges.toReversed(), pillar);

  const volume = direct.water.volume();
  apply(direct, RELEASE);
  expect([depthsAt(direct, 5, 5)[0], direct.water.volume()]).toEqual([0, volume]);
  direct.step(1000);
  apply(roundabout, RELEASE);
  for (let i = 0; i < 30; i++) {
    roundabout.step(7);
    apply(roundabout, { tool: 'configure', settings: { speed: i % 2 } });
  }
  expect(hashOf(roundabout)).toBe(hashOf(direct));
});

test('wet and standing goals are scored, and a run whose goals are secured ends early', () => {
  const pond = {
    kind: 'wet',
    name: 'the pond',
    box: box([24, 2, 6], [26, 5, 8]),
    depth: 0.2,
    when: 'once',
  } as const;
  const early = run(valley({ goals: [pond] }));
  expect([early.phase, early.elapsed < 5]).toEqual(['won', true]);
  const post = { kind: 'stand', name: 'the post', box: box([10, 2, 12], [10, 4, 12]), volume: 3 } as const;
  expect(run(apply(valley({ goals: [pond, post] }), WALL)).verdict).toMatch(
    /^No water reached the pond\. The post gave way after \d s, and has 0 of the 3 voxels/,
  );
});

test('rules that cannot work are refused, and an owner can change or end a challenge', () => {
  expect(() => valley({ release: { adjust: [['Gone', { height: 0 }]] } })).toThrow(/nothing called "Gone"/);
  expect(() => valley({ goals: [] })).toThrow(/needs a goal/);
  const outside = { kind: 'stand', name: 'it', box: box([0, 0, 0], [40, 0, 0]), volume: 1 } as const;
  expect(() => valley({ goals: [outside] })).toThrow(/outside the world/);

  const world = apply(valley(), WALL, { tool: 'setChallenge', rules: { ...RULES, budget: 100 } });
  expect(() => run(world)).toThrow(/costs 112, and the budget is 100/);
  apply(world, { tool: 'endChallenge' }, { tool: 'dry' }).step(3);
  expect([statusOf(world), world.tick]).toEqual([null, 3]);
});

test('a file carries a challenge in each phase, and one that lies is put right or refused', () => {
  const world = apply(valley(), WALL);
  const built = hashOf(world);
  expect(readWorldFile(writeWorldFile(world)).challenge).toEqual(world.challenge);
  apply(world, RELEASE).step(40);
  const copy = readWorldFile(writeWorldFile(world));
  for (const each of [world, copy]) each.step(1000);
  expect([hashOf(copy), copy.challenge]).toEqual([hashOf(world), world.challenge]);
  expect(hashOf(apply(readWorldFile(writeWorldFile(copy)), RETRY))).toBe(built);

  const forged = (changes: Partial<Challenge>): Simulation => {
    copy.challenge = { ...world.challenge!, ...changes };
    return readWorldFile(writeWorldFile(copy));
  };
  expect(forged({ spent: 0 }).challenge?.spent).toBe(112);
  expect(() => forged({ scores: [] })).toThrow(/scores/);
  expect(() => forged({ startTick: 9 })).toThrow(/wrong time/);
  expect(() => forged({ rules: { ...RULES, prices: {} } })).toThrow(/Bad challenge.*building with voxels/);
});

test('players, a late joiner, a restarted server and a copy all agree in every phase', async () => {
  const room = new SimulatedRoom(valley());
  const [ada, bob] = [await room.join('ada'), await room.join('bob', 80)];
  const agree = async (): Promise<void> => {
    await room.drain();
    expect(room.strays()).toEqual([]);
    for (const { world, replica } of room.players)
      expect([statusOf(world), replica.stats.snapshots.repair]).toEqual([statusOf(room.world), 0]);
  };
  const restart = (): void => {
    room.crash();
    for (const player of room.players) player.connect();
  };
  const receipts = [bob.edit({ tool: 'endChallenge' }), ada.edit(RELEASE), ada.edit(WALL)];
  await room.until(() => room.world.tick > 40);
  await room.join('late');
  await room.until(() => room.world.isHeld);
  await agree();
  expect(receipts.map(({ status }) => status).join()).toMatch(
    /^Only the owner.*,stored,Nothing can be built/,
  );
  expect(statusOf(bob.world)?.phase).toBe('lost');

  for (const command of [RETRY, WALL]) bob.edit(command);
  await agree();
  restart();
  await agree();
  expect(statusOf(ada.world)).toMatchObject({ phase: 'building', spent: 112, tries: 1 });
  ada.edit(RELEASE);
  await room.until(() => room.world.tick > 50);
  await room.authority.save();
  restart();
  await room.until(() => room.world.isHeld);
  await agree();
  const offline = apply(valley(), WALL);
  expect([run(offline).phase, hashOf(offline)]).toEqual([statusOf(bob.world)?.phase, hashOf(room.world)]);

  const stored = room.journal.load();
  expect(() => restoreSnapshot(stored, stored, 'water')).toThrow(/Press Retry/);
  expect(run(apply(openImage(freshSnapshot(stored).image).world, RETRY)).phase).toBe('won');
  for (const command of [RETRY, UNDO]) bob.edit(command);
  await agree();
  expect(statusOf(ada.world)?.spent).toBe(0);
});
