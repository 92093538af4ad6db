/** The worlds of the benchmarks `memory` and `reopen`, from the smallest to the worst that the limits allow. */
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { applyCommand } from '@spillway/shared/edits/apply';
import type { Command } from '@spillway/shared/edits/command';
import { parseCommand } from '@spillway/shared/edits/command-schema';
import { FloodHistory } from '@spillway/shared/flood/history';
import { storeFloodsTask } from '@spillway/shared/flood/packed';
import { rangeOf } from '@spillway/shared/formats/heightmap/heightmap';
import { LIMITS } from '@spillway/shared/limits';
import { seededRandom } from '@spillway/shared/mix';
import type { StoredSnapshot } from '@spillway/shared/sync/log/journal';
import { runToEnd } from '@spillway/shared/task';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { worldFromHeightmap } from '@spillway/shared/terrain/import/heightmap';
import { WorldBuilder } from '@spillway/shared/terrain/world-builder';
import { sandScene } from '@spillway/shared/testing/sand-scenes';
import { add, configure, flood, scene, STONE } from '@spillway/shared/testing/scenes';
import type { Vec3 } from '@spillway/shared/vector';
import { TILE } from '@spillway/shared/world/grid';
import { takeImage } from '@spillway/shared/world/image';
import type { Simulation } from '@spillway/shared/world/world';
import { encodeRecord } from '../../packages/server/src/storage/records';

const RAIN = configure({ rain: 100 });

function hills(x: number, z: number): number {
  return 20 + 8 * Math.sin(x / 19) + 8 * Math.sin(z / 27) + Math.sin((x + z) / 3);
}

function builderOf(size: Vec3): WorldBuilder {
  return new WorldBuilder({
    name: 'Benchmark',
    size,
    scale: null,
    origin: { generator: 'empty', version: 1, seed: 0 },
  });
}

/** Applies commands, and takes enough steps for rain to be running everywhere. */
function snapshotOf(world: Simulation, ...commands: Command[]): StoredSnapshot {
  const floods = new FloodHistory(world);
  for (const command of commands) {
    applyCommand(world, command);
    floods.noteCommand(command);
  }
  floods.step(24);
  const snapshot = { seq: 0, image: takeImage(world), counters: [], history: world.history.stored() };
  return floods.isEmpty ? snapshot : { ...snapshot, floods: runToEnd(storeFloodsTask(floods.capture())) };
}

function floors(): Simulation {
  const slabs = Array.from({ length: 30 }, (_, i) => add([1, 3 * i + 2, 1], [128, 3 * i + 2, 128]));
  return scene([130, 96, 130], ...slabs);
}

function imported(side: number): Simulation {
  const values = Float32Array.from({ length: side * side }, (_, i) => hills(i % side, Math.floor(i / side)));
  const grid = { width: side, height: side, values };
  const map = {
    ...grid,
    ...rangeOf(grid),
    encoding: null,
    inMetres: true,
    metresPerPixel: 2,
    pixelAspect: 1,
  };
  return worldFromHeightmap(map, { name: 'Import', size: side });
}

/**
 * The largest world, with a fine bed, sand and water everywhere, strata in every chunk, wood, and nearly all the roofed
 * basins that a world may have. Adjacent columns' caves are staggered, so that each has twice the links.
 */
function everything(): Simulation {
  const builder = builderOf([...LIMITS.maxSize]);
  const heightAt = (x: number, z: number): number => 210 + hills(x, z);
  builder.useKind('wood', '#864');
  builder.layGround((x, z) => [
    ...Array.from({ length: 7 }, (_, i) => [32 * i + ((x + z) % 9), i % 2 ? STONE : '#864'] as const),
    [heightAt(x, z), '#797'],
  ]);
  builder.layFineBed(heightAt);
  builder.laySand(() => 2);
  for (let z = 0; z < 128; z++)
    for (let x = 0; x < 128; x++)
      for (let y = 2 + 2 * ((x + z) % 2), i = 0; i < 30; i++, y += 4) builder.fillRun(x, z, y, y + 3);
  return builder.finish((x, _, floor) => (floor > 200 ? 235 + Math.sin(x / 5) : 100));
}

/** Voxels in eight random colours, which no run shortens. One tile is made, and stored in the place of each. */
function noise(size: Vec3): StoredSnapshot {
  const [builder, random] = [builderOf([TILE, size[1], TILE]), seededRandom(1)];
  builder.layGround(() =>
    Array.from({ length: size[1] - 4 }, (_, y) => [y + 1, `#88${Math.floor(8 * random())}`]),
  );
  const snapshot = snapshotOf(builder.finish());
  const { header, land, water } = snapshot.image;
  const repeated = ([tile]: Uint8Array[]): Uint8Array[] =>
    Array.from({ length: (size[0] * size[2]) / TILE ** 2 }, () => tile);
  header.charter = { ...header.charter, size };
  return { ...snapshot, image: { ...snapshot.image, land: repeated(land), water: repeated(water) } };
}

const RULES = {
  title: 'Benchmark',
  brief: '',
  budget: 100_000_000,
  stars: [2, 1],
  prices: { build: 1, dig: 1 },
  protect: [],
  release: { settings: { rain: 100 } },
  seconds: 3600,
  goals: [
    {
      kind: 'stand',
      name: 'the corner',
      box: [
        [0, 0, 0],
        [1, 1, 1],
      ],
      volume: 1,
    },
  ],
};

const WORLDS = {
  'A pond, 64²': () => snapshotOf(scene([64, 32, 64], flood([0, 0, 0], [31, 7, 63]))),
  'The valley, dry': () => snapshotOf(generateWorld()),
  'The valley in rain': () => snapshotOf(generateWorld(), RAIN),
  'The largest valley in rain': () => snapshotOf(generateWorld({ size: LIMITS.maxSize }), RAIN),
  'All sand in rain, 512²': () => snapshotOf(sandScene([512, 64, 512], { sand: hills }), RAIN),
  '30 floors, 130²': () => snapshotOf(floors(), flood([0, 0, 0], [60, 90, 129])),
  'A planet in rain': () => snapshotOf(generateWorld({ terrain: 'planet' }), RAIN),
  'The village challenge': () => snapshotOf(generateWorld({ challenge: 'village' })),
  'The largest challenge': () =>
    snapshotOf(
      generateWorld({ size: [512, 128, 512] }),
      parseCommand({ tool: 'setChallenge', rules: RULES }),
    ),
  'An import in a storm, 512²': () => snapshotOf(imported(512), { tool: 'storm', rain: 100, ticks: 9000 }),
  'Noise, 512 × 128 × 512': () => noise([512, 128, 512]),
  'The largest, all noise': () => noise([...LIMITS.maxSize]),
  'The largest, with everything': () => snapshotOf(everything(), { tool: 'storm', rain: 100, ticks: 9000 }),
};

export type WorldName = keyof typeof WORLDS;

/** Returns the file of a world's snapshot record. Large worlds are slow to make, so the files stay beside the bundle. */
export function snapshotFileOf(name: WorldName): string {
  const folder = new URL('stored-worlds/', import.meta.url);
  const file = fileURLToPath(new URL(name.replaceAll(/\W+/g, '-'), folder));
  mkdirSync(folder, { recursive: true });
  if (!existsSync(file)) writeFileSync(file, encodeRecord(WORLDS[name]()));
  return file;
}
