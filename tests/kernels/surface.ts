/** Holds the passes that prepare the drawn water and sand to their twins. They work in floats, so they agree only to within rounding. */
import { seededRandom } from '@spillway/shared/mix';
import { randomCommand } from '@spillway/shared/testing/random-commands';
import { randomCaveWorld, randomSandyWorld } from '@spillway/shared/testing/random-worlds';
import { takeImage } from '@spillway/shared/world/image';
import { createSimulation } from '@spillway/shared/world/simulation';
import { loadLand, loadWater } from '@spillway/shared/world/tiles';
import type { Simulation } from '@spillway/shared/world/world';
import { Foam, FOAM_WORDS } from '../../packages/client/src/engine/foam';
import { surfacePasses } from '../../packages/client/src/engine/gpu/shaders';
import { turnsOf } from '../../packages/client/src/engine/round-robin';
import { SandSurface } from '../../packages/client/src/engine/sand-surface';
import { updateTexels, surfaceRows, texelOf, TEXTURE_WIDTH } from '../../packages/client/src/engine/surface';
import { type Check, demand, sameWords } from './check';
import { Twins } from './twins';

/** The tolerance is in voxels. An eased level snaps to the true one from 1/1024 away, on one side an update sooner. */
const LEVEL_TOLERANCE = 1 / 1000;
/** The speed that raises mud is rounded to an integer, which may differ by one. */
const MUD_TOLERANCE = 1 / 256;
const STILL = 128;

function bytesOf(packed: number): number[] {
  return [packed & 255, (packed >> 8) & 255, packed >> 16];
}

function agree(actual: Float32Array, expected: Float32Array): boolean {
  const [bytes, expectedBytes] = [bytesOf(actual[3]), bytesOf(expected[3])];
  return (
    [0, 1].every((i) => Math.abs(actual[i] - expected[i]) <= LEVEL_TOLERANCE) &&
    actual[2] === expected[2] &&
    (expected[3] > 0
      ? bytes.every((byte, i) => Math.abs(byte - expectedBytes[i]) <= 1)
      : actual[3] === expected[3])
  );
}

function sandAgrees(actual: Float32Array, expected: Float32Array): boolean {
  return [LEVEL_TOLERANCE, 0, MUD_TOLERANCE, 0].every(
    (tolerance, i) => Math.abs(actual[i] - expected[i]) <= tolerance,
  );
}

/** Copies a world tile by tile, so that a basin has the same slot as on a page, and so the same texel and past. */
function loadedAsOnAPage(world: Simulation): Simulation {
  const { header, land, water } = takeImage(world);
  const copy = createSimulation(header.charter);
  copy.restore(header);
  land.forEach((bytes, tile) => loadLand(copy, tile, bytes));
  water.forEach((bytes, tile) => loadWater(copy, tile, bytes));
  return copy;
}

const checkSurface =
  (create: typeof randomCaveWorld): Check =>
  async (gpu, scale) => {
    const made = create(40, scale === 'small' ? [100, 40, 40] : [250, 64, 200]);
    const twins = new Twins(gpu, loadedAsOnAPage(made));
    const { server, page } = twins;
    const { grid, basins } = server;
    const random = seededRandom(40);
    const length = (surfaceRows(basins) + 8) * TEXTURE_WIDTH * 4;
    const expected = new Float32Array(length);
    const texels = gpu.buffer(length);
    const expectedFoam = new Foam(server.water);
    const foam = gpu.buffer((length / 4) * FOAM_WORDS);
    const expectedSand = new SandSurface(server.water);
    const sand = { sandTexels: gpu.buffer(length), nextMud: gpu.buffer(length / 4) };
    const [surfaceTexture, sandTexture] = [0, 1].map(() =>
      gpu.device
        .createTexture({
          size: [TEXTURE_WIDTH, length / TEXTURE_WIDTH / 4],
          format: 'rgba32float',
          usage: GPUTextureUsage.STORAGE_BINDING,
        })
        .createView(),
    );
    const tiles = Int32Array.from({ length: grid.tileCount }, (_, tile) => tile).reverse();
    const seen = { flowing: 0, foaming: 0, drying: 0, easing: 0 };
    const seenOfSand = { sliding: 0, muddy: 0 };

    for (let update = 0; update < 24; update++) {
      const ticks = 1 + (update % 3);
      twins.apply(randomCommand(random, server));
      if (update === 12) twins.apply({ tool: 'drain', shape: { box: [[28, 0, 0], grid.size] } });
      twins.step(ticks);
      const priorityCount = grid.tileCount - (update % 4);
      const waited = tiles.map((_, i) => (i < priorityCount ? ticks : 9));
      const pace = (update % 5) / 2;
      const round = {
        turns: gpu.buffer(turnsOf({ tiles, ticks: waited })),
        pace: gpu.buffer(Float32Array.of(pace)),
        priorityCount: gpu.buffer(Int32Array.of(priorityCount)),
      };
      const tileFlags = gpu.buffer(grid.tileCount);
      const resources = {
        ...page.water.resources,
        ...round,
        ...sand,
        texels,
        foam,
        surfaceTexture,
        sandTexture,
        tileFlags,
      };
      const { hasSand } = server.water;
      gpu.run(...surfacePasses(hasSand).map((pass) => gpu.bind(pass, resources, grid.columnCount)));
      const flags = new Int32Array(grid.tileCount);
      const updates = Array.from(tiles, (tile, i) => ({
        tile,
        ticks: waited[i],
        eases: i < priorityCount,
        steps: waited[i] * pace,
      }));
      updateTexels(expected, expectedFoam, flags, updates, hasSand ? expectedSand : null);

      const actualFlags = new Int32Array(await gpu.read(tileFlags));
      demand(
        sameWords(actualFlags, flags),
        `The tiles' flags are ${actualFlags.join()}, not ${flags.join()}.`,
      );
      const actual = new Float32Array(await gpu.read(texels));
      const actualSand = new Float32Array(await gpu.read(sand.sandTexels));
      for (let column = 0; column < grid.columnCount; column++) {
        for (const basin of basins.chain(column)) {
          const at = texelOf(basins, basin) * 4;
          const [got, wanted] = [actual.subarray(at, at + 4), expected.subarray(at, at + 4)];
          if (!agree(got, wanted)) {
            throw new Error(
              `Update ${update}, column ${column}: a texel is ${got.join()}, not ${wanted.join()}.`,
            );
          }
          const [velocityX, , froth] = bytesOf(wanted[3]);
          seen.flowing += Number(wanted[3] > 0 && velocityX !== STILL);
          seen.foaming += Number(wanted[3] > 0 && froth > 0 && froth < 255);
          seen.drying += Number(wanted[3] < 0);
          seen.easing += Number(wanted[0] !== wanted[1]);
          if (!hasSand) continue;
          const [gotSand, wantedSand] = [actualSand, expectedSand.texels].map((all) =>
            all.subarray(at, at + 4),
          );
          if (!sandAgrees(gotSand, wantedSand))
            throw new Error(
              `Update ${update}, column ${column}: a texel of sand is ${gotSand.join()}, not ${wantedSand.join()}.`,
            );
          seenOfSand.sliding += Number(wantedSand[0] !== wantedSand[1]);
          seenOfSand.muddy += Number(wantedSand[2] > 4 * MUD_TOLERANCE && wantedSand[2] < 1);
        }
      }
    }
    const counts = Object.entries(made.water.hasSand ? { ...seen, ...seenOfSand } : seen);
    for (const [state, count] of counts) demand(count > 0, `No basin was ${state}.`);
    return `texels: ${counts.map(([state, count]) => `${count} ${state}`).join(', ')}`;
  };

export const SURFACE_CHECKS: Record<string, Check> = {
  'the drawn surface agrees with TypeScript': checkSurface(randomCaveWorld),
  'the drawn sand and mud agree with TypeScript': checkSurface(randomSandyWorld),
};
