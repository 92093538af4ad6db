/** Holds the particle passes to their TypeScript twins. */
import { type Burst, emitBursts, packBursts } from '@spillway/shared/particles/bursts';
import { moveParticles } from '@spillway/shared/particles/motion';
import { Occupancy } from '@spillway/shared/particles/occupancy';
import {
  COLLISION_MODES,
  LIFE,
  LOOKS,
  PARTICLE_WORDS,
  ParticleRing,
  traitsOf,
} from '@spillway/shared/particles/particle';
import { spray } from '@spillway/shared/particles/spray';
import { IS_DEBRIS, IS_FLOAT, moveTracers } from '@spillway/shared/particles/tracers';
import { randomCaveWorld, randomPlanet } from '@spillway/shared/testing/random-worlds';
import { sandScene } from '@spillway/shared/testing/sand-scenes';
import { scale, type Vec3 } from '@spillway/shared/vector';
import { ONE } from '@spillway/shared/water/units';
import type { Simulation } from '@spillway/shared/world/world';
import { GpuParticles } from '../../packages/client/src/engine/gpu/gpu-particles';
import { GpuTracers } from '../../packages/client/src/engine/gpu/gpu-tracers';
import { type Check, demand, type Scale } from './check';
import { loadChunks, Twins } from './twins';

const SIZES: Record<Scale, Vec3> = { small: [70, 40, 40], large: [250, 100, 200] };

type Scene = (seed: number, size: Scale) => Simulation;

const caves: Scene = (seed, size) => randomCaveWorld(seed, SIZES[size]);
const planet: Scene = (seed, size) => randomPlanet(seed, size === 'small' ? 32 : 64);

/** Gentle slopes of fine bed and of sand, and walls of sand that slump as the particles move. */
const dunes: Scene = (seed, size) =>
  sandScene(SIZES[size], {
    ground: (x, z) => 6 + 3 * Math.sin(seed + x / 7) * Math.cos(z / 5),
    sand: (x, z) => Math.max(0, 4 * Math.sin(z / 6)) + (x % 9 === 0 ? 12 : 0),
  });

/** One burst for each mode, all through a world and a little past it, from gentle to over the top speed. */
function scatterThrough(size: Vec3, countOfEach: number): Int32Array<ArrayBuffer> {
  const bursts = COLLISION_MODES.flatMap((mode, i) =>
    [10, 150].map((speed): Burst => ({
      count: countOfEach,
      position: scale(size, 0.5),
      positionSpread: scale(size, 0.55),
      velocity: [1, 4, -2],
      velocitySpread: [speed, speed / 2, speed],
      seconds: 1 + i,
      traits: traitsOf(0xabcdef, mode, i * 0.4, LOOKS[i]),
    })),
  );
  return packBursts(bursts, -5);
}

/** Threads take their places in the ring in any order, so the living are compared sorted. */
function living(words: Int32Array): string[] {
  const particles: string[] = [];
  for (let p = 0; p < words.length; p += PARTICLE_WORDS) {
    if (words[p + LIFE] > 0) particles.push(words.subarray(p, p + PARTICLE_WORDS).join());
  }
  return particles.sort();
}

function demandSameParticles(onGpu: ArrayBuffer, ring: ParticleRing): number {
  const [actual, expected] = [living(new Int32Array(onGpu)), living(ring.words)];
  demand(expected.length > 100, `Only ${expected.length} particles were made.`);
  demand(expected.length < ring.count, 'The ring is full, so which particles it holds depends on order.');
  demand(actual.length === expected.length, `${actual.length} particles were made, not ${expected.length}.`);
  const at = actual.findIndex((particle, i) => particle !== expected[i]);
  demand(at < 0, `A particle is ${actual[at]}, not ${expected[at]}.`);
  return expected.length;
}

function demandSameWords(words: Int32Array, ring: ParticleRing, tick: number): void {
  const at = words.findIndex((word, i) => word !== ring.words[i]) & -PARTICLE_WORDS;
  const [actual, expected] = [words, ring.words].map((all) => all.slice(at, at + PARTICLE_WORDS).join());
  demand(at < 0, `At tick ${tick} a particle is ${actual}, not ${expected}.`);
}

const bursts: Check = async (gpu) => {
  const { page } = new Twins(gpu, randomCaveWorld(30));
  const ring = new ParticleRing(16_384);
  const particles = new GpuParticles(gpu, page.water, ring.count);
  // Fewer than a workgroup, and more than a row.
  for (const count of [7, 2500]) {
    const words = scatterThrough(page.grid.size, count);
    emitBursts(ring, words);
    particles.emit(words);
  }
  return `${demandSameParticles(await gpu.read(particles.buffer), ring)} particles`;
};

const sprays =
  (scene: Scene): Check =>
  async (gpu, size) => {
    const twins = new Twins(gpu, scene(31, size));
    const ring = new ParticleRing(size === 'small' ? 1 << 17 : 1 << 20);
    const particles = new GpuParticles(gpu, twins.page.water, ring.count);
    const tiles = Int32Array.from({ length: twins.server.grid.tileCount }, (_, tile) => tile).reverse();
    for (const density of [40, 3, 12]) {
      twins.step(15);
      spray(ring, twins.server.water, twins.server.tick, density, tiles);
      particles.spray(twins.server.tick, density, gpu.buffer(tiles), tiles.length);
    }
    return `${demandSameParticles(await gpu.read(particles.buffer), ring)} particles`;
  };

const motion =
  (scene: Scene): Check =>
  async (gpu, size) => {
    const twins = new Twins(gpu, scene(32, size));
    const { server, page } = twins;
    const countOfEach = size === 'small' ? 1500 : 30_000;
    const ring = new ParticleRing(6 * countOfEach);
    const particles = new GpuParticles(gpu, page.water, ring.count);
    const occupancy = new Occupancy(server.grid);
    loadChunks(occupancy, server.voxels);
    loadChunks(particles, page.voxels);
    emitBursts(ring, scatterThrough(server.grid.size, countOfEach));
    // The first starts just outside the lowest corner.
    ring.words.fill(-1, 0, LIFE);
    gpu.write(particles.buffer, ring.words);

    while (server.tick < 60) {
      twins.step(5);
      for (let tick = 0; tick < 5; tick++) moveParticles(ring.words, occupancy, server.water);
      particles.move(5);
      demandSameWords(new Int32Array(await gpu.read(particles.buffer)), ring, server.tick);
    }
    const survivors = living(ring.words).length;
    demand(survivors > 100, `Only ${survivors} particles lived to the end.`);
    return `${ring.count} particles for ${server.tick} ticks, of which ${survivors} live`;
  };

const tracers =
  (scene: Scene): Check =>
  async (gpu, size) => {
    const twins = new Twins(gpu, scene(33, size));
    const { server, page } = twins;
    const count = size === 'small' ? 2000 : 50_000;
    const ring = new ParticleRing(3 * count);
    // Some start in the air, and some in the ground.
    const throughout = {
      position: scale(server.grid.size, 0.5),
      positionSpread: scale(server.grid.size, 0.499),
    };
    const atRest = { velocity: [0, 0, 0], velocitySpread: [0, 0, 0], count, seconds: 10 } as const;
    emitBursts(
      ring,
      packBursts(
        [0, IS_FLOAT, IS_FLOAT | IS_DEBRIS].map((traits) => ({ ...throughout, ...atRest, traits })),
        3,
      ),
    );
    const start = ring.words.slice();
    const onGpu = new GpuTracers(gpu, page.water);
    onGpu.write(ring.count, [{ first: 0, words: start }]);

    while (server.tick < 15) {
      twins.step(5);
      moveTracers(ring.words, server.water, 30);
      onGpu.move(30);
      demandSameWords(new Int32Array(await gpu.read(onGpu.buffer)), ring, server.tick);
    }
    const carried = start.filter(
      (x, i) => i % PARTICLE_WORDS === 0 && Math.abs(ring.words[i] - x) > ONE,
    ).length;
    demand(carried > 100, `The current carried only ${carried} tracers out of their columns.`);
    return `${ring.count} tracers, of which the current carried ${carried}`;
  };

export const PARTICLE_CHECKS: Record<string, Check> = {
  'bursts make the same particles as in TypeScript': bursts,
  'spray makes the same particles as in TypeScript': sprays(caves),
  'spray on a planet makes the same particles as in TypeScript': sprays(planet),
  'particles move as in TypeScript, bit for bit': motion(caves),
  'particles land on sand and on a fine bed as in TypeScript': motion(dunes),
  'particles cross the seams of a planet as in TypeScript': motion(planet),
  'dye and floats drift as in TypeScript, bit for bit': tracers(caves),
  'dye and floats cross the seams of a planet as in TypeScript': tracers(planet),
};
