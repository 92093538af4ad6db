/** Holds the water passes, the patch kernel and the hash kernel to the server's water, bit for bit. */
import { applyCommand } from '@spillway/shared/edits/apply';
import type { Command } from '@spillway/shared/edits/command';
import type { Shape } from '@spillway/shared/edits/shapes/shapes';
import { seededRandom } from '@spillway/shared/mix';
import { randomCommand } from '@spillway/shared/testing/random-commands';
import { anyOf, randomInteger } from '@spillway/shared/testing/random-edits';
import { randomCaveWorld, randomPlanet, randomRealPlace } from '@spillway/shared/testing/random-worlds';
import { add, configure, flood, place, remove, scene } from '@spillway/shared/testing/scenes';
import type { Vec3 } from '@spillway/shared/vector';
import { Patch } from '@spillway/shared/water/backend';
import { SETTING_RANGES } from '@spillway/shared/water/settings';
import { END } from '@spillway/shared/water/slots';
import { MAX_STEPS_PER_FRAME, ONE } from '@spillway/shared/water/units';
import { DIRECTIONS, tileOf } from '@spillway/shared/world/grid';
import { openImage, takeImage } from '@spillway/shared/world/image';
import type { Simulation } from '@spillway/shared/world/world';
import { type Check, demand, sameWords, type Scale } from './check';
import { Twins } from './twins';

const TICKS: Record<Scale, number> = { small: 250, large: 1000 };
/** How soon a small disturbance must be over. */
const TICKS_TO_REST = 1000;
const COMPARE_EVERY_TICKS = 50;

/** No size is a multiple of 32, so there is padding. The tall ones reach the depths where arithmetic overflows. */
const CAVES: Record<Scale, Vec3[]> = {
  small: [
    [48, 40, 40],
    [40, 250, 24],
  ],
  large: [
    [48, 40, 40],
    [100, 250, 70],
    [200, 64, 150],
  ],
};

/** Plays frames as a server sends them: now and then a command, and then an odd or even number of steps. */
export async function play(twins: Twins, seed: number, ticks: number, editChance: number): Promise<number> {
  const { server } = twins;
  const random = seededRandom(seed);
  const end = server.tick + ticks;
  let edits = 0;
  while (server.tick < end) {
    const pause = Math.min(server.tick + COMPARE_EVERY_TICKS, end);
    while (server.tick < pause) {
      for (; random() < editChance; edits++) twins.apply(randomCommand(random, server));
      twins.step(Math.min(randomInteger(random, 0, MAX_STEPS_PER_FRAME), pause - server.tick));
    }
    await twins.demandSameBits();
  }
  return edits;
}

function caveWorlds(maySleep: boolean): Check {
  return async (gpu, scale) => {
    let edits = 0;
    for (const [i, size] of CAVES[scale].entries()) {
      const seed = 1 + 2 * i + Number(maySleep);
      const world = randomCaveWorld(seed, size);
      // The server does the opposite of the GPU, which also checks that sleep changes nothing.
      world.water.maySleep = !maySleep;
      const twins = new Twins(gpu, world, maySleep);
      edits += await play(twins, seed, TICKS[scale], 0.3);
      // A random command may dry the world, which then proves nothing until water comes back.
      demand(
        twins.busyComparisons > TICKS[scale] / COMPARE_EVERY_TICKS / 2,
        `Seed ${seed} has caves and motion in only ${twins.busyComparisons} comparisons.`,
      );
    }
    return `${CAVES[scale].length} worlds, ${TICKS[scale]} ticks each, ${edits} edits`;
  };
}

/** A command for every source, gate and setting. Each comes on top of those before it. */
const COMMANDS: Record<string, Command> = {
  spring: place('spring', { kind: 'spring', at: [31, 30, 31], rate: 50 }),
  'a tuned spring': { tool: 'adjust', id: 'spring', changes: { rate: 2000 } },
  sink: place('sink', { kind: 'sink', at: [3, 30, 20], rate: 300 }),
  'a moved sink': { tool: 'adjust', id: 'sink', changes: { at: [8, 0, 33] } },
  'a dismantled spring': { tool: 'dismantle', id: 'spring' },
  gate: place('gate', {
    kind: 'gate',
    box: [
      [6, 0, 0],
      [6, 35, 39],
    ],
  }),
  'a lowered gate': { tool: 'adjust', id: 'gate', changes: { height: 12 } },
  'a dismantled gate': { tool: 'dismantle', id: 'gate' },
  shower: { tool: 'rain', at: [32, 0, 32], radius: 12, depth: 0.5 },
  rain: configure({ rain: 40 }),
  evaporation: configure({ evaporation: 90 }),
  'a storm that ends inside a frame': { tool: 'storm', rain: 256, ticks: 9 },
  'a fraction of rain': configure({ rain: 0.4, evaporation: 0.1 }),
  soak: configure({ soak: 1000 }),
  fluidity: configure({ fluidity: 2047 }),
  threshold: configure({ threshold: 256 }),
  inertia: configure({ inertia: 200 }),
  slope: configure({ slope: [9000, -35802] }),
  drain: configure({ edges: 'drain' }),
  'the sea level': configure({ edges: 'sea', seaLevel: 25 * ONE }),
  'an open sea': configure({ sides: { west: 'sea', north: 'sea', east: 'drain' }, seaLevel: 30 * ONE }),
  tide: configure({ tide: { range: 32 * ONE, period: 300 } }),
  swell: configure({ swell: { height: 8 * ONE, period: 61 } }),
  dry: { tool: 'dry' },
};

/** Random commands may miss the water. Here a copy of the world goes without each one, and must end otherwise. */
function everyCommand(maySleep: boolean): Check {
  return async (gpu) => {
    const server = randomCaveWorld(11);
    server.water.maySleep = !maySleep;
    const twins = new Twins(gpu, server, maySleep);
    const idle: string[] = [];
    for (const [name, command] of Object.entries(COMMANDS)) {
      const without = openImage(takeImage(server)).world;
      twins.apply(command);
      for (const count of [7, 4, 2]) twins.step(count);
      without.step(server.tick - without.tick);
      await twins.demandSameBits();
      if (sameWords(without.water.hashes.all(), server.water.hashes.all())) idle.push(name);
    }
    demand(idle.length === 0, `These never acted on the water: ${idle.join(', ')}.`);
    return `${Object.keys(COMMANDS).length} of them, each seen to change the water`;
  };
}

/** Each of these starts in a world that sleeps, and ends by itself. The pond is in the second of five tiles. */
const DISTURBANCES: Record<string, Command[]> = {
  evaporation: [configure({ evaporation: 256 })],
  'a storm, with evaporation': [configure({ evaporation: 100 }), { tool: 'storm', rain: 256, ticks: 21 }],
  'ground that soaks': [
    configure({ soak: 1000 }),
    { tool: 'drain', shape: { sphere: [44, 0, 4], radius: 1 } },
    { tool: 'storm', rain: 0.7, ticks: 9 },
  ],
  'a shower': [{ tool: 'rain', at: [120, 0, 8], radius: 3, depth: 0.005 }],
  'a sink': [place('sink', { kind: 'sink', at: [44, 0, 4], rate: 100 })],
  'a spring in a sealed cave': [
    add([99, 0, 3], [101, 1, 5]),
    remove([100, 0, 4]),
    place('spring', { kind: 'spring', at: [100, 0, 4], rate: 1 }),
  ],
};

const sourcesAndSleep: Check = async (gpu) => {
  const seen: string[] = [];
  for (const [name, commands] of Object.entries(DISTURBANCES)) {
    const server = scene([150, 16, 16], add([43, 0, 3], [45, 0, 5]), remove([44, 0, 4]), flood([44, 0, 4]));
    const twins = new Twins(gpu, server);
    const { firstTile, firstPair } = server.basins;
    const stepAlike = async (count: number): Promise<void> => {
      twins.step(count);
      await twins.demandSameBits();
      const dirty = (await twins.readState()).subarray(firstTile, firstPair);
      demand(
        sameWords(dirty, server.water.state.subarray(firstTile, firstPair)),
        `With ${name}, at tick ${server.tick}, the GPU has marked other tiles dirty: [${dirty.join()}].`,
      );
    };
    await stepAlike(3);
    demand(server.isAtRest(), `The world is awake before ${name}.`);
    const before = server.water.volume();
    for (const command of commands) twins.apply(command);
    for (const count of [1, 1, 2]) await stepAlike(count);
    demand(server.water.volume() !== before, `No water came or went by ${name}.`);
    while (!server.isAtRest() && server.tick < TICKS_TO_REST) await stepAlike(33);
    demand(server.isAtRest(), `The world does not fall asleep after ${name}.`);
    await stepAlike(3);
    seen.push(`${name} by tick ${server.tick}`);
  }
  return `asleep again after ${seen.join('; ')}`;
};

/** The sine's long division and product are largest at the ends of the ranges, and the tick passes 31 and 32 bits. */
const tideAndSwell: Check = async (gpu) => {
  const starts = [0, 1_000_003, 2_400_000, 2 ** 31 - 20, 2 ** 32 - 20];
  for (const [i, tick] of starts.entries()) {
    const server = randomCaveWorld(20 + i, [40, 64, 24]);
    const tide = { range: SETTING_RANGES.tideRange[1] - i, period: SETTING_RANGES.tidePeriod[i < 3 ? 1 : 0] };
    applyCommand(
      server,
      configure({ edges: 'sea', sides: { west: 'sea', south: 'sea' }, seaLevel: 30 * ONE, tide }),
    );
    server.tick = tick;
    const twins = new Twins(gpu, server);
    twins.apply(configure({ swell: { height: SETTING_RANGES.swellHeight[1] - i, period: 60 + i } }));
    for (const count of [1, 8, 5, 8, 8, 3, 8, 8, 8, 8]) twins.step(count);
    await twins.demandSameBits();
    demand(
      server.ledger.added > 0 && server.ledger.taken > 0,
      `From tick ${tick} the sea did not come and go.`,
    );
  }
  return `65 ticks from each of the ticks ${starts.join(', ')}`;
};

/** A flood keeps every tile awake, so this starts from a still lake, and then disturbs it at one end. */
const wakingTiles: Check = async (gpu, scale) => {
  const size: Vec3 = scale === 'small' ? [128, 32, 24] : [380, 32, 120];
  const world = randomCaveWorld(7, size);
  world.water.maySleep = false;
  const twins = new Twins(gpu, world);
  const { firstTile, firstPair } = twins.page.basins;
  const countDirty = async (): Promise<number> =>
    (await twins.readState()).subarray(firstTile, firstPair).filter((flag) => flag !== 0).length;

  // A lake with bridges over it. A drowned cave would still be taking in water, so those are filled.
  const layers = (from: number, to: number): Shape => ({
    box: [
      [0, from, 0],
      [size[0], to, size[2]],
    ],
  });
  twins.apply({ tool: 'drain', shape: layers(0, 31) });
  twins.apply({ tool: 'add', shape: layers(0, 9), color: '#888888' });
  twins.apply({ tool: 'remove', shape: layers(10, 21) });
  twins.apply({ tool: 'flood', shape: layers(10, 19) });
  await play(twins, 7, 300, 0);
  demand((await countDirty()) === 0, 'A still lake does not fall asleep on the GPU.');

  twins.apply({ tool: 'pour', shape: { sphere: [8, 24, 8], radius: 6 } });
  await play(twins, 8, 20, 0);
  const early = await countDirty();
  await play(twins, 9, TICKS[scale] / 2, 0);
  const late = await countDirty();
  demand(early > 0 && late > early, `The wave woke no tiles: ${early} were dirty, and then ${late}.`);
  await play(twins, 10, TICKS[scale] / 5, 0.1);
  return `0, ${early} and then ${late} of ${world.grid.tileCount} tiles dirty`;
};

function countTurnedFlows({ grid, basins, water }: Simulation): number {
  let count = 0;
  for (let column = 0; column < grid.columnCount; column++) {
    for (const axis of [0, 1]) {
      const tile = tileOf(column);
      const turned = tileOf(grid.beside(column, axis)) !== tile && grid.edges[tile * DIRECTIONS + axis] & 1;
      if (turned && water.state[basins.skyLink(column, axis)] !== 0) count++;
    }
  }
  return count;
}

const sixFaces: Check = async (gpu, scale) => {
  const world = randomPlanet(20, scale === 'small' ? 32 : 64);
  const twins = new Twins(gpu, world);
  const edits = await play(twins, 20, TICKS[scale], 0.2);
  const flows = countTurnedFlows(world);
  demand(flows > 0, 'No water crosses a turned edge.');
  // The last random settings may have no spin and no moon, so the check ends with both.
  twins.apply(configure({ day: 160_000, bulge: 1.3, moonMass: 30, moonDistance: 16, moonOrbit: 40 }));
  await play(twins, 21, COMPARE_EVERY_TICKS, 0);
  demand(
    world.water.rest.some((level) => level !== 0),
    'Gravity never changed.',
  );
  return `${TICKS[scale]} ticks, ${edits} edits, ${flows} links flowing over turned edges`;
};

const realPlace: Check = async (gpu, scale) => {
  const twins = new Twins(gpu, randomRealPlace(5, scale === 'small' ? [32, 24, 24] : [200, 64, 150]));
  twins.apply({ tool: 'storm', rain: 0.3, ticks: 90, table: [[31, 17.5]] });
  twins.apply(place('spring', { kind: 'spring', at: [9, 20, 9], rate: 0.0001 }));
  await play(twins, 5, TICKS[scale] / 5, 0);
  return `${await play(twins, 6, TICKS[scale] / 2, 0.3)} edits`;
};

/** Proves that the comparison above can fail. */
const corruption: Check = async (gpu) => {
  for (const kind of ['sky', 'roofed']) {
    const twins = new Twins(gpu, randomCaveWorld(3));
    await play(twins, 3, 20, 0);
    const { basins, water } = twins.page;
    const state = await twins.readState();
    const column = basins.next.findIndex((below) => below !== END && state[below] > 0);
    const basin = kind === 'sky' ? column : basins.next[column];
    const patch = new Patch();
    patch.set(basin, state[basin] + 1);
    patch.set(basins.firstTile + tileOf(column), 1);
    water.write(patch);

    const { columns, tiles } = await twins.differences();
    demand(sameWords(columns, [column]), `A corrupt ${kind} basin shows in columns [${columns.join()}].`);
    demand(sameWords(tiles, [tileOf(column)]), `A corrupt ${kind} basin shows in tiles [${tiles.join()}].`);
    twins.step(100);
    demand((await twins.differences()).tiles.length > 0, `A corrupt ${kind} basin is hidden 100 ticks on.`);
  }
  return 'by the state and by the hash of its tile alone';
};

/** The step bounds the water that it reads, so any words at all give the same bits. */
const overflow: Check = async (gpu) => {
  const twins = new Twins(gpu, randomCaveWorld(7, [32, 40, 32]));
  const { server, page } = twins;
  const random = seededRandom(7);
  const rounds = 4;
  twins.apply(configure({ slope: [35802, -35802], rain: 256, evaporation: 16 }));
  for (let round = 0; round < rounds; round++) {
    const patches = [new Patch(), new Patch()];
    for (let column = 0; column < server.grid.columnCount; column++) {
      const chains = [server, page].map(({ basins }) => basins.chain(column));
      for (let i = 0; i < chains[0].length; i++) {
        // Nothing, or any word, or one just to either side of where words wrap.
        const near = 2 ** 31 + randomInteger(random, -1, 1) * 2 ** randomInteger(random, 0, 22);
        const water = anyOf(random, [0, random() * 2 ** 32, near]) | 0;
        patches.forEach((patch, side) => patch.set(chains[side][i], water));
      }
    }
    [server, page].forEach(({ water }, side) => water.write(patches[side]));
    twins.step(3);
    await twins.demandSameBits();
  }
  return `${rounds} states of any words`;
};

/** Pumps that share their basins, a valve out of a full cave, and a pump that a wheel drives, in a tilted world. */
const machines: Check = async (gpu) => {
  const server = scene(
    [72, 16, 16],
    ...[add([0, 0, 0], [9, 3, 15]), add([30, 0, 0], [30, 9, 15]), flood([31, 0, 0], [71, 0, 15])],
    ...[add([50, 0, 4], [54, 2, 8]), remove([51, 0, 5], [53, 1, 7]), configure({ slope: [-600, 0] })],
    place('spring', { kind: 'spring', at: [7, 4, 8], rate: 10 }),
    place('wheel', { kind: 'wheel', at: [10, 0, 8] }),
    place('driven', { kind: 'pump', at: [66, 0, 8], to: [2, 4, 2], rate: 50, wheel: 'wheel' }),
    place('first', { kind: 'pump', at: [40, 0, 8], to: [52, 0, 6], rate: 2000 }),
    place('second', { kind: 'pump', at: [40, 0, 9], to: [20, 0, 8], rate: 30.3 }),
    place('valve', { kind: 'valve', at: [52, 0, 6], to: [41, 0, 8], rate: 7 }),
  );
  const twins = new Twins(gpu, server);
  const report = server.states.createReporter(0);
  const idle = new Set(['driven', 'first', 'second', 'valve']);
  while (server.tick < 140) {
    twins.step(7);
    const readings = report(server.tick, true);
    if (readings) twins.page.states.applyReadings(readings);
    for (const [id, { sample }] of [...server.states.of('pump'), ...server.states.of('valve')])
      if (sample[0] > 0) idle.delete(id);
  }
  await twins.demandSameBits();
  demand(idle.size === 0, `These never moved any water: ${[...idle].join(', ')}.`);
  return '4 machines, each seen to move water';
};

export const WATER_CHECKS: Record<string, Check> = {
  'water has the same bits as on the server, with sleep': caveWorlds(true),
  'water has the same bits as on the server, without sleep': caveWorlds(false),
  'every source, gate and setting gives the same bits, with sleep': everyCommand(true),
  'every source, gate and setting gives the same bits, without sleep': everyCommand(false),
  'a world with only weather or a feed wakes and sleeps as on the server': sourcesAndSleep,
  'the tide and the swell have the same bits, at any tick': tideAndSwell,
  'a still lake sleeps, and a wave wakes it tile by tile': wakingTiles,
  'water has the same bits on a planet, as its spin and its moon change': sixFaces,
  'water has the same bits in a real place': realPlace,
  'pumps and valves give the same bits, even where they share basins': machines,
  'water of any size has the same bits as on the server': overflow,
  'one basin that is off by 1/65536 voxel is caught': corruption,
};
