import { describe, expect, test } from 'vitest';
import { applyCommand } from '../edits/apply';
import type { Command } from '../edits/command';
import { parseCommand } from '../edits/command-schema';
import { LIMITS } from '../limits';
import { pack } from '../packing';
import { sandWord } from '../sand/layer';
import { CALM_MS } from '../sync/authority/damage-checkpoints';
import { recover } from '../sync/log/recovery';
import { packCommand } from '../sync/protocol/packed';
import { taskOf } from '../task';
import { allCells, entryAt } from '../testing/cells';
import {
  add,
  box,
  configure,
  flood,
  imbalance,
  oceanScene,
  place,
  scene,
  setVelocities,
  stepToRest,
} from '../testing/scenes';
import { SimulatedRoom } from '../testing/simulated-room';
import type { Vec3 } from '../vector';
import type { GroundKind } from '../voxels/ground-kinds';
import { entryOf, groundKindOf, Palette, PALETTE_SIZE } from '../voxels/palette';
import { Levels } from '../water/levels';
import { ONE, TICKS_PER_SECOND } from '../water/units';
import { openImage, takeImage } from '../world/image';
import { hashOf, type Simulation } from '../world/world';
import { type BreakCommand, cellAt } from './cells';

const SIZE: Vec3 = [32, 16, 16];
const SECOND = TICKS_PER_SECOND;

const build = (kind: GroundKind, low: Vec3, high?: Vec3): Command => ({
  tool: 'add',
  shape: box(low, high),
  color: '#a63',
  kind,
});

/** A hut on four stilts, whose floor is above any flood here. */
const HUT = [
  ...[18, 21].flatMap((x) => [6, 9].map((z) => build('wood', [x, 0, z], [x, 7, z]))),
  build('wood', [18, 8, 6], [21, 9, 9]),
];
const HUT_VOXELS = 4 * 8 + 32;
/** A river of 6 m²/s that falls off the east side. */
const RIVER = [
  configure({ sides: { east: 'drain' } }),
  ...[2, 6, 10, 14].map((z) => place(`spring${z}`, { kind: 'spring', at: [0, 0, z], rate: 24 })),
];

function count(world: Simulation, kind: GroundKind): number {
  return allCells(world.grid.size).filter((cell) => {
    const entry = entryAt(world, cell);
    return entry !== null && groundKindOf(entry) === kind;
  }).length;
}

function recordBreaks(world: Simulation): BreakCommand[] {
  const breaks: BreakCommand[] = [];
  world.damageListener = { before: () => taskOf(() => undefined), after: (command) => breaks.push(command) };
  return breaks;
}

describe('a current', () => {
  test('tears stilts away piece by piece, and the dry hut on them follows, but stone and what floats stay', () => {
    const others = [
      build('rock', [12, 0, 3], [12, 9, 3]),
      build('rock', [19, 11, 7]),
      build('leaves', [4, 12, 4], [6, 13, 6]),
    ];
    const world = scene(SIZE, ...HUT, ...others, ...RIVER);
    const breaks = recordBreaks(world);
    world.step(30 * SECOND);
    expect([count(world, 'wood'), count(world, 'rock'), count(world, 'leaves')]).toEqual([0, 11, 18]);
    expect(breaks.flatMap(({ cells }) => cells)).toHaveLength(HUT_VOXELS);
    expect(breaks.length).toBeGreaterThan(4);
    expect(imbalance(world)).toBe(0);
  });

  test.each([
    // Depth, speed, and whether wood and leaves break.
    [12, 0, false, false],
    [12, 0.4, false, false],
    [1, 0.8, false, false],
    [2, 1, false, true],
    [2, 2, true, true],
  ])('%d deep at %d voxels a second breaks wood: %s, and leaves: %s', (depth, speed, ...expected) => {
    const floor = [build('wood', [12, 0, 0], [19, 0, 7]), build('leaves', [12, 0, 8], [19, 0, 15])];
    const world = scene(SIZE, add([0, 0, 0], [31, 0, 15]), ...floor, flood([0, 1, 0], [31, depth, 15]));
    // The check comes before any wave from the ends can reach the floor.
    applyCommand(world, configure({ erosion: 8 }));
    setVelocities(world, (_, axis) => (axis === 0 ? speed / SECOND : 0));
    world.step(LIMITS.damage.everyTicks);
    expect([count(world, 'wood') < 64, count(world, 'leaves') < 64]).toEqual(expected);
  });

  test('breaks faster as erosion rises, and nothing at 0', () => {
    const [held, slow, fast] = [0, 0.5, 4].map((erosion) => {
      const world = scene(SIZE, build('wood', [16, 0, 0], [23, 0, 15]), ...RIVER, configure({ erosion }));
      world.step(6 * SECOND);
      return 128 - count(world, 'wood');
    });
    expect(held).toBe(0);
    expect(slow).toBeGreaterThan(0);
    expect(fast).toBeGreaterThan(2 * slow);
  });

  test('leaves a gate whole, even one whose colour was made wood', () => {
    const gate: Command = parseCommand({
      tool: 'addFixture',
      fixture: {
        kind: 'gate',
        box: [
          [16, 0, 0],
          [16, 0, 15],
        ],
        height: 1,
      },
    });
    const world = scene(SIZE, gate, { tool: 'recolor', voxel: 1, color: '#a63', material: 'wood' }, ...RIVER);
    const breaks = recordBreaks(world);
    world.step(10 * SECOND);
    expect([count(world, 'wood'), breaks]).toEqual([16, []]);
  });
});

describe('support', () => {
  /** Has a voxel's structure searched, as if a neighbour had broken. */
  function disturb(world: Simulation, [x, y, z]: Vec3): void {
    world.suspects.push(cellAt(world.grid.columnAt(x, z), y));
    while (!world.isAtRest()) world.step(1);
  }

  test.each([
    ['the floor', [build('leaves', [5, 0, 5], [5, 4, 5])], 3],
    ['a corner of stone', [add([8, 6, 6])], 3],
    ['nothing', [add([9, 6, 6])], 0],
    ['leaves that hang in the air', [build('leaves', [5, 1, 5], [5, 4, 5])], 0],
  ])('a beam that is joined to %s', (_, others, left) => {
    const world = scene(SIZE, build('wood', [5, 5, 5], [7, 5, 5]), ...others);
    disturb(world, [6, 5, 5]);
    expect(count(world, 'wood')).toBe(left);
  });

  test('reaches over the seam of a planet', () => {
    const left = [true, false].map((hasPost) => {
      const world = oceanScene(0, build('wood', [5, 5, 0], [5, 5, 2]));
      const { grid } = world;
      const beyond = grid.beside(grid.columnAt(5, 0), 3);
      if (hasPost) applyCommand(world, add([grid.xOf(beyond), 5, grid.zOf(beyond)]));
      disturb(world, [5, 5, 2]);
      return entryAt(world, [5, 5, 2]) !== null;
    });
    expect(left).toEqual([true, false]);
  });

  test('a large structure falls within the limits of each check, also across a save, and a larger one stands', () => {
    const slab = (top: number) => scene([32, 16, 32], build('wood', [0, 2, 0], [31, top, 31]));
    const [falling, standing] = [slab(5), slab(6)];
    falling.suspects.push(cellAt(0, 2));
    falling.step(LIMITS.damage.everyTicks);
    const reopened = openImage(takeImage(falling)).world;
    const breaks = recordBreaks(reopened);
    while (!reopened.isAtRest()) reopened.step(1);
    expect(breaks.map(({ cells }) => cells.length)).toEqual(new Array(7).fill(LIMITS.damage.broken));
    for (const command of breaks) expect(pack(packCommand(command)).length).toBeLessThan(2600);
    disturb(standing, [0, 2, 0]);
    expect([count(reopened, 'wood'), count(standing, 'wood')]).toEqual([0, 5 * 1024]);
  });

  test.each([
    ['stays on sand that stays', [], 9],
    [
      'falls once a stream too weak to break it has washed its sand away',
      [
        configure({ sides: { east: 'drain' }, erosion: 8 }),
        place('spring', { kind: 'spring', at: [0, 0, 8], rate: 14 }),
      ],
      0,
    ],
  ])('a house %s', (_, commands, left) => {
    const world = scene(SIZE, build('wood', [19, 1, 7], [21, 1, 9]));
    const levels = new Levels();
    for (const [x, , z] of allCells([3, 1, 3]))
      levels.set(world.grid.columnAt(19 + x, 7 + z), 0, 0, sandWord(ONE / 4));
    world.settle({ levels, gained: 0 });
    disturb(world, [20, 1, 8]);
    for (const command of commands) applyCommand(world, command);
    const breaks = recordBreaks(world);
    stepToRest(world, 20 * SECOND);
    expect(world.water.sandVolume() + world.sandLedger.taken).toBe((9 * ONE) / 4);
    expect([count(world, 'wood'), breaks.length]).toEqual([left, left === 0 ? 1 : 0]);
  });
});

test('undo never brings damage back, and takes away what is left of a build', () => {
  const world = scene(SIZE, ...RIVER, build('wood', [16, 0, 0], [23, 0, 15]), add([30, 9, 0]));
  world.step(6 * SECOND);
  const left = count(world, 'wood');
  expect(left).toBeGreaterThan(0);
  expect(left).toBeLessThan(128);
  const counts = (['undo', 'undo', 'redo'] as const).map(
    (tool) => (applyCommand(world, { tool }), count(world, 'wood')),
  );
  expect([counts, imbalance(world)]).toEqual([[left, 0, left], 0]);
});

test('a full palette gives stone no wooden colour, however near', () => {
  const palette = new Palette(
    Array.from({ length: PALETTE_SIZE }, (_, i) => entryOf(i, 'matte', i > 0 ? 'wood' : 'rock')),
  );
  expect([palette.voxelFor(entryOf(200)), palette.voxelFor(entryOf(0, 'matte', 'leaves'))]).toEqual([1, 2]);
});

test('the same building gets the same damage, however the steps are batched, and wherever it is saved', () => {
  const run = (batch: number, reopens: boolean): number => {
    let world = scene(SIZE, ...HUT, ...RIVER);
    for (let left = 210; left > 0; left -= batch) {
      world.step(batch);
      if (reopens) world = openImage(takeImage(world)).world;
    }
    expect(count(world, 'wood')).toBeLessThan(HUT_VOXELS);
    return hashOf(world);
  };
  expect(new Set([run(210, false), run(1, false), run(7, false), run(35, true)]).size).toBe(1);
});

describe('in a room', () => {
  async function floodedRoom() {
    const room = new SimulatedRoom(scene(SIZE, ...HUT, ...RIVER, configure({ speed: 3 })));
    const [ada, bob] = [await room.join('ada'), await room.join('bob', 150)];
    await room.until(() => room.journal.checkpoints.length > 0);
    return { room, ada, bob };
  }

  test('replicas, a script and a recovery from the log all have the damage of the server', async () => {
    const { room, ada, bob } = await floodedRoom();
    await room.tick(300);
    ada.edit(configure({ speed: 0 }));
    await room.drain();
    expect([count(bob.world, 'wood'), room.strays()]).toEqual([0, []]);
    expect([ada, bob].map(({ replica }) => [replica.stats.snapshots.repair, replica.history.undo])).toEqual([
      [0, 0],
      [0, 0],
    ]);

    const [hash, offline] = [hashOf(room.world), scene(SIZE, ...HUT, ...RIVER)];
    offline.step(room.world.tick);
    applyCommand(offline, configure({ speed: 0 }));
    room.crash();
    expect([hashOf(offline), hashOf(room.world)]).toEqual([hash, hash]);
  });

  test('a world that is reopened, with every tile awake, drops the same wood from its sand as one that ran on', async () => {
    // Blocks barely rest on a dry bank, on both sides of the border between two tiles.
    const blocks = [1, 3, 5, 9, 11, 13].map((z) => build('wood', [z < 8 ? 64 : 63, 4, z]));
    const start = scene([128, 16, 16], ...blocks);
    const levels = new Levels();
    for (const [x, , z] of allCells([128, 1, 16]))
      levels.set(start.grid.columnAt(x, z), 0, 0, sandWord(3 * ONE + ONE / 32));
    start.settle({ levels, gained: 0 });
    const room = new SimulatedRoom(start);
    const ada = await room.join('ada');
    const standing = [blocks.length];
    // Each pit is dug in one tile, and its sides slide until they undermine blocks in the next.
    for (const at of [
      [60, 3, 3],
      [67, 3, 11],
    ] as const) {
      await room.until(() => room.world.water.asleep);
      await room.authority.save();
      ada.edit({ tool: 'sand', at, radius: 3.5, amount: -4 });
      for (let tick = 0; tick < 16; tick++) {
        await room.tick();
        const { world } = recover(room.journal.load()).timeline;
        world.step(room.world.tick - world.tick);
        expect([hashOf(world), world.suspects]).toEqual([hashOf(room.world), room.world.suspects]);
        // The edit is replayed from the log at first. After that, the world is reopened at each phase of the sand's step.
        if (tick > 1) await room.authority.save();
      }
      standing.push(count(room.world, 'wood'));
    }
    expect(standing[1]).toBeLessThan(standing[0]);
    expect(standing[2]).toBeLessThan(standing[1]);
  });

  test('no player can send damage', async () => {
    const room = new SimulatedRoom(scene(SIZE, ...HUT));
    const owner = await room.join('ada', 0, 'owner');
    const receipt = owner.edit({
      tool: 'break',
      tick: 0,
      cells: [0, 1, 2].map((y) => cellAt(room.world.grid.columnAt(18, 6), y)),
    });
    await room.drain();
    expect([receipt.status, count(room.world, 'wood')]).toEqual([
      expect.stringMatching(/Bad edit. tool/),
      HUT_VOXELS,
    ]);
  });

  test('a paused checkpoint has everything whole, and a later flood of new work gets its own', async () => {
    const { room, ada } = await floodedRoom();
    const kept = () =>
      room.journal.checkpoints.map((snapshot) => {
        const { world } = recover({ snapshot, log: [] }).timeline;
        return [count(world, 'wood'), world.settings.speed];
      });
    await room.tick(300);
    expect([kept(), room.world.settings.speed]).toEqual([[[HUT_VOXELS, 0]], 3]);
    room.nowMs += CALM_MS;
    ada.edit(build('wood', [20, 0, 8], [20, 4, 8]));
    await room.until(() => room.journal.checkpoints.length > 1);
    expect(kept()[1]).toEqual([5, 0]);
  });
});
