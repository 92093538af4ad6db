/** Times particle motion over the first world, against the same kernel with no collision. */
import { applyCommand } from '@spillway/shared/edits/apply';
import { type Burst, emitBursts, packBursts } from '@spillway/shared/particles/bursts';
import { moveParticles } from '@spillway/shared/particles/motion';
import { Occupancy } from '@spillway/shared/particles/occupancy';
import {
  GRAVITY,
  LIFE,
  PARTICLE_WORDS,
  ParticleRing,
  TOP_SPEED,
  traitsOf,
  VELOCITY,
} from '@spillway/shared/particles/particle';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import type { Vec3 } from '@spillway/shared/vector';
import type { Simulation } from '@spillway/shared/world/world';
import { Gpu } from '../../packages/client/src/engine/gpu/gpu';
import { GpuParticles } from '../../packages/client/src/engine/gpu/gpu-particles';
import { type PassName, sourceOf } from '../../packages/client/src/engine/gpu/shaders';
import { demand, sameWords, withGpu } from '../../tests/kernels/check';
import { loadChunks, Twins } from '../../tests/kernels/twins';
import type { Adapter } from '../adapter';
import { addRow, figure, printTable } from '../report';
import { medianMs } from '../timing';

const TICKS = 30;

/** Makes particles in follow mode, in random order, thrown at the hills from just above them. */
function hail([width, height, depth]: Vec3, count: number): Int32Array<ArrayBuffer> {
  const ring = new ParticleRing(count);
  const burst: Burst = {
    count,
    position: [width / 2, height * 0.7, depth / 2],
    positionSpread: [width / 2, height * 0.1, depth / 2],
    velocity: [0, -30, 0],
    velocitySpread: [40, 50, 40],
    seconds: 10,
    traits: traitsOf(0, 'follow', 0.5, 'grit'),
  };
  emitBursts(ring, packBursts([burst], 1));
  return ring.words;
}

/** The functions of the kernel that look at the world, and a statement that ends each as though nothing were there. */
const COLLISIONS = {
  'fn solid(position: vec3i) -> i32 {': 'return 0;',
  'fn meetBed(p: ptr<function, Particle>, before: Particle) {': 'return;',
  'fn hasSunk(p: Particle) -> bool {': 'return false;',
};

/** Returns a pass's source, changed so that particles pass through voxels, ground and water. */
function withoutCollision(name: PassName): string {
  if (name !== 'motion') return sourceOf(name);
  return Object.entries(COLLISIONS).reduce((code, [opening, statement]) => {
    demand(code.includes(opening), 'The kernel has no collision to take out.');
    return code.replace(opening, `${opening} if true { ${statement} }`);
  }, sourceOf(name));
}

async function measure(
  gpu: Gpu,
  world: Simulation,
  start: Int32Array<ArrayBuffer>,
): Promise<{ ms: number; end: Int32Array }> {
  const { page } = new Twins(gpu, world);
  const particles = new GpuParticles(gpu, page.water, start.length / PARTICLE_WORDS);
  const first = gpu.buffer(start);
  loadChunks(particles, page.voxels);
  const ms = await medianMs({
    reset() {
      gpu.submit((encoder) => encoder.copyBufferToBuffer(first, 0, particles.buffer, 0, first.size));
      return gpu.idle();
    },
    run: () => (particles.move(TICKS), gpu.idle()),
  });
  return { ms: ms / TICKS, end: new Int32Array(await gpu.read(particles.buffer)) };
}

function livingShare(words: Int32Array): string {
  let living = 0;
  for (let at = LIFE; at < words.length; at += PARTICLE_WORDS) living += Math.sign(words[at]);
  return `${figure((100 * living * PARTICLE_WORDS) / words.length)}%`;
}

/** Counts the particles that died, or that something other than gravity has sped up or slowed down. */
function countDisturbed(start: Int32Array, end: Int32Array): number {
  let count = 0;
  for (let at = 0; at < start.length; at += PARTICLE_WORDS) {
    const [x, y, z] = start.subarray(at + VELOCITY);
    const falling = [x, Math.max(-TOP_SPEED, y - TICKS * GRAVITY), z];
    const isFree = end[at + LIFE] > 0 && falling.every((speed, axis) => speed === end[at + VELOCITY + axis]);
    if (!isFree) count++;
  }
  return count;
}

export async function benchParticles({ api, isSoftware }: Adapter): Promise<void> {
  const rows = [['Particles', 'ms/tick', 'Living', 'With no collision, ms', 'Living', 'Ratio', 'Aim']];
  // The world is dry so that no particle sinks, since dead particles cost almost nothing and would flatter the time.
  const world = generateWorld();
  applyCommand(world, { tool: 'dry' });
  const occupancy = new Occupancy(world.grid);
  loadChunks(occupancy, world.voxels);
  for (const count of isSoftware ? [20_000] : [400_000, 4_000_000]) {
    const start = hail(world.grid.size, count);
    const ours = await withGpu(api, (gpu) => measure(gpu, world, start));
    const free = await withGpu(api, ({ device }) => measure(new Gpu(device, withoutCollision), world, start));
    const disturbed = countDisturbed(start, free.end);
    demand(disturbed === 0, `With no collision, ${disturbed} particles still hit something.`);
    const sample = start.slice(0, 20_000 * PARTICLE_WORDS);
    for (let tick = 0; tick < TICKS; tick++) moveParticles(sample, occupancy, world.water);
    demand(
      sameWords(ours.end.subarray(0, sample.length), sample),
      'The particles differ from the TypeScript rules.',
    );
    addRow(rows, [
      figure(count),
      ...[ours, free].flatMap(({ ms, end }) => [figure(ms), livingShare(end)]),
      `${figure(ours.ms / free.ms)}×`,
      '2×',
    ]);
  }
  printTable('Particles on the GPU, in follow mode', rows);
}
