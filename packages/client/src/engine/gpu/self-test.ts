/**
 * Plays a small scene on the GPU and by the TypeScript rules, and compares them before a world is trusted to
 * the GPU.
 */
import { applyOutcome } from '@spillway/shared/edits/apply';
import type { Command } from '@spillway/shared/edits/command';
import type { Vec3 } from '@spillway/shared/vector';
import { Levels } from '@spillway/shared/water/levels';
import { PlainWater } from '@spillway/shared/water/plain-water';
import { floorOf } from '@spillway/shared/water/slots';
import { ONE } from '@spillway/shared/water/units';
import { FLAT } from '@spillway/shared/world/faces';
import type { WorldSpec } from '@spillway/shared/world/spec';
import { World } from '@spillway/shared/world/world';
import type { Gpu } from './gpu';
import { GpuEngine } from './gpu-engine';
import { decodeTexel, TEXTURE_WIDTH } from '../surface';

const SPEC: WorldSpec = {
  name: 'Self-test',
  size: [40, 16, 40],
  faces: FLAT,
  origin: { generator: 'empty', version: 1, seed: 0 },
  scale: null,
};
const TICKS = 25;
/** The column where four tiles meet. A heap of water starts here. */
const MIDDLE = 32;

const block = (low: Vec3, high: Vec3): Command => ({
  tool: 'add',
  shape: { box: [low, high] },
  color: '#888888',
});

/** A floor, a roof that the water reaches, a spring, a sink, weather and a tilt. It has no sand and no pipes. */
const SCENE: Command[] = [
  block([0, 0, 0], [39, 0, 39]),
  block([22, 2, 24], [28, 2, 38]),
  { tool: 'place', id: 'spring', fixture: { kind: 'spring', at: [4, 1, 35], rate: 50 } },
  { tool: 'place', id: 'sink', fixture: { kind: 'sink', at: [33, 1, 30], rate: 20 } },
  { tool: 'configure', settings: { rain: 40, evaporation: 15, slope: [3000, -2000] } },
];

function play(world: World): void {
  const { grid } = world;
  for (let tile = 0; tile < grid.tileCount; tile++) world.reshape(grid.columnsOf(tile));
  for (const command of SCENE) applyOutcome(world, command, { levels: new Levels(), gained: 0 });
  const levels = new Levels();
  for (let z = MIDDLE - 3; z <= MIDDLE + 3; z++)
    for (let x = MIDDLE - 3; x <= MIDDLE + 3; x++) levels.set(grid.columnAt(x, z), ONE, 12 * ONE);
  world.settle({ levels, gained: 0 });
  world.step(TICKS);
}

/** Rejects if the GPU reports an error, gets another hash than the rules do, or would draw water at the wrong level. */
export function testKernels(gpu: Gpu): Promise<void> {
  return gpu.catchErrors(async () => {
    const actual = new World(SPEC, (slots) => new GpuEngine(gpu, slots));
    const expected = new World(SPEC, (slots) => new PlainWater(slots));
    const engine = actual.water;
    try {
      play(actual);
      engine.animate({
        ticks: 1,
        steps: 1,
        seed: 0,
        sprayDensity: 0,
        bursts: new Int32Array(),
        particleCount: TEXTURE_WIDTH,
        tracerCount: 0,
        newTracers: [],
        seen: [],
      });
      const column = actual.grid.columnAt(MIDDLE, MIDDLE);
      const reading = Promise.all([engine.hashTiles(), engine.readTexel(column)]);
      play(expected);
      const [hashes, texel] = await reading;

      if (expected.water.hashes.all().some((hash, tile) => hash !== hashes[tile]))
        throw new Error('The GPU got the wrong hash for a test scene.');
      const level = (floorOf(expected.basins.shape[column]) + expected.water.state[column]) / ONE;
      if (!(Math.abs(decodeTexel(texel).level - level) < 0.001))
        throw new Error('The GPU got the wrong water level for a test scene.');
    } finally {
      engine.dispose();
    }
  });
}
