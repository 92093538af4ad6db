import { applyCommand } from '@spillway/shared/edits/apply';
import { seededRandom } from '@spillway/shared/mix';
import { LIFE, PARTICLE_WORDS, ParticleRing } from '@spillway/shared/particles/particle';
import { spray, Sprayer } from '@spillway/shared/particles/spray';
import { randomCommand } from '@spillway/shared/testing/random-commands';
import { randomCaveWorld, randomPlanet, randomSandyWorld } from '@spillway/shared/testing/random-worlds';
import { configure, fineScene, flood } from '@spillway/shared/testing/scenes';
import type { Simulation } from '@spillway/shared/world/world';
import { expect, test } from 'vitest';
import { measureDissipation, SQUARE_WORDS } from '../dissipation';
import { Foam } from '../foam';
import { OpenColumns } from './open-columns';
import { SandSurface } from '../sand-surface';
import { type ChangedRows, ROW_WORDS, surfaceRows, updateTexels } from '../surface';
import type { TileUpdate } from '../texels';

const UPDATES = 10;

/** The drawn water and sand of a world, with or without the WebAssembly. */
class Picture {
  readonly texels: Float32Array;
  readonly sand: SandSurface;
  readonly flags: Int32Array;
  private readonly foam: Foam;

  constructor(
    private readonly world: Simulation,
    private readonly open: OpenColumns | null,
  ) {
    this.texels = new Float32Array((surfaceRows(world.basins) + 8) * ROW_WORDS);
    this.sand = new SandSurface(world.water);
    this.flags = new Int32Array(world.grid.tileCount);
    this.foam = new Foam(world.water);
  }

  update(updates: TileUpdate[]): ChangedRows {
    const sand = this.world.water.hasSand ? this.sand : null;
    return updateTexels(this.texels, this.foam, this.flags, updates, sand, this.open);
  }
}

/** The floats differ by rounding, by which a level can snap to the true one an update sooner, and a byte be one off. */
function agreesOnWater(actual: number, expected: number, part: number): boolean {
  if (part < 3) return Math.abs(actual - expected) <= (part < 2 ? 1 / 1000 : 0);
  const agreesAt = (shift: number): boolean =>
    Math.abs(((actual >> shift) & 255) - ((expected >> shift) & 255)) <= 1;
  return expected > 0 && actual > 0 && [0, 8, 16].every(agreesAt);
}

function agreesOnSand(actual: number, expected: number, part: number): boolean {
  return Math.abs(actual - expected) <= [1 / 1000, 0, 1 / 256, 0][part];
}

/** Describes the first texel that differs, or returns null. */
function mismatchOf(
  actual: Float32Array,
  expected: Float32Array,
  agrees: typeof agreesOnWater,
): string | null {
  const at = expected.findIndex((value, i) => actual[i] !== value && !agrees(actual[i], value, i & 3));
  return at < 0 ? null : `Part ${at & 3} of texel ${at >> 2} is ${actual[at]}, not ${expected[at]}.`;
}

function damBreak(): Simulation {
  const heightAt = (x: number, z: number): number => (x < 40 ? 6 : 2) + Math.sin(x / 3) * Math.cos(z / 2);
  const world = fineScene(
    [70, 24, 40],
    heightAt,
    flood([0, 0, 0], [29, 13, 29]),
    configure({ edges: 'drain' }),
  );
  world.step(50);
  return world;
}

const WORLDS: [string, () => Simulation][] = [
  ['a dam break', damBreak],
  ['caves', () => randomCaveWorld(40, [70, 40, 40])],
  ['sand', () => randomSandyWorld(40, [70, 40, 40])],
  ['a sandy planet', () => randomSandyWorld(41)],
];

test.each(WORLDS)('in %s, the WebAssembly gives the texels of the TypeScript', (_, create) => {
  const world = create();
  const { hasSand } = world.water;
  const random = seededRandom(7);
  const [actual, expected] = [new Picture(world, new OpenColumns(world.water)), new Picture(world, null)];
  for (let update = 0; update < UPDATES; update++) {
    if (!world.grid.globe && update % 3 === 2) applyCommand(world, randomCommand(random, world));
    if (update === UPDATES - 3)
      applyCommand(world, {
        tool: 'drain',
        shape: {
          box: [
            [20, 0, 0],
            [31, 23, 31],
          ],
        },
      });
    const ticks = 1 + (update % 3);
    world.step(ticks);
    const updates = Array.from(expected.flags, (_, tile) => ({
      tile,
      ticks,
      eases: tile !== update,
      steps: (tile + update) % 3 === 0 ? null : 2 * ticks,
    }));
    expect(actual.update(updates)).toEqual(expected.update(updates));
    expect(mismatchOf(actual.texels, expected.texels, agreesOnWater)).toBeNull();
    expect(mismatchOf(actual.sand.texels, expected.sand.texels, agreesOnSand)).toBeNull();
    expect(actual.flags).toEqual(expected.flags);
  }
  const hasPart = (texels: Float32Array, part: number, holds: (value: number) => boolean): boolean =>
    texels.some((value, i) => (i & 3) === part && holds(value));
  expect(hasPart(actual.texels, 3, (bytes) => bytes >> 16 > 20)).toBe(true);
  expect(hasPart(actual.texels, 3, (bytes) => bytes < 0)).toBe(true);
  if (hasSand) expect(hasPart(actual.sand.texels, 2, (mud) => mud > 0.02)).toBe(true);
});

test.each([...WORLDS.slice(0, 2), ['a planet', () => randomPlanet(41)] as const])(
  'in %s, the WebAssembly gives the losses of the TypeScript',
  (_, create) => {
    const world = create();
    world.step(5);
    const tiles = Int32Array.from({ length: world.grid.tileCount }, (_, tile) => tile);
    const actual = measureDissipation(world.water, tiles, new OpenColumns(world.water));
    const expected = measureDissipation(world.water, tiles);
    const differs = (value: number, i: number): boolean => {
      const power = expected[i - (i % SQUARE_WORDS)];
      return !(Math.abs(actual[i] - value) <= (i % SQUARE_WORDS < 2 ? power / 10_000 : 0.001));
    };
    expect(expected.findIndex(differs)).toBe(-1);
    expect(expected.filter((value, i) => i % SQUARE_WORDS === 1 && value > 1).length).toBeGreaterThan(2);
  },
);

test.each(WORLDS)('in %s, the columns that the WebAssembly lists throw all of the spray', (_, create) => {
  const world = create();
  world.step(10);
  const [actual, expected] = [new ParticleRing(4096), new ParticleRing(4096)];
  const [open, sprayer] = [new OpenColumns(world.water), new Sprayer(actual, world.water, 5, 16)];
  for (let tile = 0; tile < world.grid.tileCount; tile++) {
    for (const column of open.listSpraying(tile, 5, 16)) sprayer.sprayFrom(tile * 1024 + column);
    spray(expected, world.water, 5, 16, [tile]);
  }
  expect(actual.words.findIndex((word, i) => word !== expected.words[i])).toBe(-1);
  expect(expected.words[20 * PARTICLE_WORDS + LIFE]).toBeGreaterThan(0);
});

test('only the columns with a roof in or beside them are left to the TypeScript', () => {
  const world = damBreak();
  applyCommand(world, {
    tool: 'add',
    shape: {
      box: [
        [32, 20, 9],
        [32, 20, 9],
      ],
    },
    color: '#888888',
  });
  const open = new OpenColumns(world.water);
  const skippedIn = (tile: number): number[] => [...open.measure(tile, new Float64Array(16 * SQUARE_WORDS))];
  expect([0, 1, 2].map(skippedIn)).toEqual([[9 * 32 + 31], [8 * 32, 9 * 32, 9 * 32 + 1, 10 * 32], []]);
});
