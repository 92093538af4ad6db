/** Particle motion on each back end, from the same particles, over the first world. */
import { emitBursts, packBursts } from '@spillway/shared/particles/bursts';
import { moveParticles } from '@spillway/shared/particles/motion';
import { Occupancy } from '@spillway/shared/particles/occupancy';
import {
  COLLISION_MODES,
  LIFE,
  PARTICLE_WORDS,
  ParticleRing,
  traitsOf,
} from '@spillway/shared/particles/particle';
import { generateWorld } from '@spillway/shared/terrain/terrains';
import type { Vec3 } from '@spillway/shared/vector';
import { demand, sameWords, withGpu } from '../e2e/kernels/check';
import { loadChunks, Twins } from '../e2e/kernels/twins';
import type { Gpu } from '../packages/client/src/gpu/gpu';
import { GpuParticles } from '../packages/client/src/gpu/gpu-particles';
import type { Adapter } from './adapter';
import { addRow, figure, printTable } from './report';
import { medianMs } from './timing';

/** A third in each mode, thrown about from over the hills. */
function hail([width, height, depth]: Vec3, count: number): ParticleRing {
  const ring = new ParticleRing(count);
  const bursts = COLLISION_MODES.map((mode) => ({
    count: Math.ceil(count / COLLISION_MODES.length),
    position: [width / 2, height * 0.8, depth / 2] as const,
    positionSpread: [width / 2, height * 0.1, depth / 2] as const,
    velocity: [0, -60, 0] as const,
    velocitySpread: [40, 50, 40] as const,
    seconds: 10,
    traits: traitsOf(0, mode, 0.5, 'grit'),
  }));
  emitBursts(ring, packBursts(bursts, 1));
  return ring;
}

async function measure(gpu: Gpu, count: number, ticks: number): Promise<string[]> {
  const { server, page } = new Twins(gpu, generateWorld());
  const occupancy = new Occupancy(server.grid);
  const particles = new GpuParticles(gpu, page.water, count);
  loadChunks(occupancy, server.voxels);
  loadChunks(particles, page.voxels);
  const start = hail(server.grid.size, count).words;
  const words = start.slice();

  const cpuMs = await medianMs({
    reset: () => words.set(start),
    run() {
      for (let tick = 0; tick < ticks; tick++) moveParticles(words, occupancy, server.water);
    },
  });
  const gpuMs = await medianMs({
    reset() {
      gpu.write(particles.buffer, start);
      return gpu.idle();
    },
    run() {
      particles.move(ticks);
      return gpu.idle();
    },
  });
  demand(
    sameWords(new Int32Array(await gpu.read(particles.buffer)), words),
    'The back ends did different work.',
  );

  // The dead cost next to nothing, so only those that live through the whole run count.
  const living = words.filter((life, i) => i % PARTICLE_WORDS === LIFE && life > 0).length;
  const rate = (ms: number): string[] => [figure(ms / ticks), figure((living * ticks) / ms / 1000)];
  return [figure(count), figure(living), ...rate(cpuMs), ...rate(gpuMs), `${figure(cpuMs / gpuMs)}×`];
}

export async function benchParticles({ api, isSoftware }: Adapter): Promise<void> {
  const rows = [['Particles', 'Living', 'TS ms/tick', 'TS M/s', 'WGSL ms/tick', 'WGSL M/s', 'Speed-up']];
  for (const count of isSoftware ? [30_000] : [100_000, 1_000_000]) {
    const ticks = count > 100_000 ? 8 : 30;
    addRow(rows, await withGpu(api, (gpu) => measure(gpu, count, ticks)));
  }
  printTable('Particles', rows);
}
