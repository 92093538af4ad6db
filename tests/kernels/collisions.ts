/** What particles on the GPU do at floors and walls. The expected values come from the rules, not from a twin. */
import { seededRandom } from '@spillway/shared/mix';
import {
  COLLISION_MODES,
  type CollisionMode,
  GRAVITY,
  LIFE,
  MAX_LIFE,
  PARTICLE_WORDS,
  ParticleRing,
  TOP_SPEED,
  traitsOf,
  VELOCITY,
} from '@spillway/shared/particles/particle';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { randomInteger } from '@spillway/shared/testing/random-edits';
import { scale, type Vec3 } from '@spillway/shared/vector';
import { ONE } from '@spillway/shared/water/units';
import type { Gpu } from '../../packages/client/src/engine/gpu/gpu';
import { GpuParticles } from '../../packages/client/src/engine/gpu/gpu-particles';
import { type Check, demand, sameWords } from './check';
import { loadChunks, Twins } from './twins';

interface ParticleState {
  /** The position, in voxels. */
  position: Vec3;
  velocity: Vec3;
  alive: boolean;
}

/** A dry world to build in, with particles put where they are wanted. */
class TestWorld {
  private readonly twins: Twins;
  private readonly particles: GpuParticles;

  constructor(private readonly gpu: Gpu) {
    this.twins = new Twins(gpu, generateWorld({ terrain: 'empty', size: [64, 64, 64] }));
    this.particles = new GpuParticles(gpu, this.twins.page.water, 1);
  }

  build(tool: 'add' | 'remove', from: Vec3, to: Vec3): void {
    this.twins.apply({ tool, shape: { box: [from, to] }, color: '#888888' });
  }

  launch({ count, words }: ParticleRing): void {
    this.particles.resize(count);
    this.gpu.write(this.particles.buffer, words);
  }

  async watch(ticks: number): Promise<ParticleState[]> {
    loadChunks(this.particles, this.twins.page.voxels);
    this.particles.move(ticks);
    const words = new Int32Array(await this.gpu.read(this.particles.buffer));
    const vector = (at: number): Vec3 => [words[at], words[at + 1], words[at + 2]];
    return Array.from({ length: this.particles.count }, (_, i) => ({
      position: scale(vector(i * PARTICLE_WORDS), 1 / ONE),
      velocity: vector(i * PARTICLE_WORDS + VELOCITY),
      alive: words[i * PARTICLE_WORDS + LIFE] > 0,
    }));
  }
}

const SPEED = ONE / 2;

/** The velocity after the tick of a hit, for a particle that came at (SPEED, −SPEED, SPEED) and does not bounce. */
const AFTER_A_HIT: Record<CollisionMode, { floor: Vec3; wall: Vec3 }> = {
  stop: { floor: [0, 0, 0], wall: [0, 0, 0] },
  slide: { floor: [SPEED, 0, SPEED], wall: [0, -SPEED - GRAVITY, 0] },
  follow: { floor: [SPEED, 0, SPEED], wall: [0, -SPEED - GRAVITY, SPEED] },
};

function collisionMode(mode: CollisionMode): Check {
  return async (gpu) => {
    const world = new TestWorld(gpu);
    world.build('add', [0, 9, 0], [63, 9, 63]);
    world.build('add', [40, 0, 0], [40, 63, 63]);
    const ring = new ParticleRing(3);
    const traits = traitsOf(0, mode, 0, 'grit');
    ring.spawn(scale([10.5, 10.25, 10.5], ONE), [SPEED, -SPEED, SPEED], MAX_LIFE, traits);
    ring.spawn(scale([39.75, 50.5, 10.5], ONE), [SPEED, -SPEED, SPEED], MAX_LIFE, traits);
    ring.spawn(scale([39.75, 50.5, 10.5], ONE), [SPEED, 0, 0], MAX_LIFE, traitsOf(0, mode, 0.5, 'grit'));
    world.launch(ring);

    const { floor, wall } = AFTER_A_HIT[mode];
    const hit = await world.watch(1);
    demand(sameWords(hit[0].velocity, floor), `On a floor the velocity became ${hit[0].velocity.join()}.`);
    demand(sameWords(hit[1].velocity, wall), `At a wall the velocity became ${hit[1].velocity.join()}.`);
    demand(hit[2].velocity[0] === -SPEED / 2, `A bounce of a half gave ${hit[2].velocity.join()}.`);

    const ticks = 20;
    const later = await world.watch(ticks);
    const fall = (GRAVITY * ticks * (ticks + 1)) / 2;
    const demandPath = (i: number, expected: Vec3, where: string): void => {
      const moved = later[i].position.map((value, axis) => value - hit[i].position[axis]);
      // On a floor it settles by less than the substep that was refused.
      const close = moved.every((value, axis) => Math.abs(value - expected[axis] / ONE) < 0.13);
      demand(later[i].alive && close, `${where} it went on by ${moved.join()} voxels.`);
    };
    demandPath(0, scale(floor, ticks), 'On a floor');
    demandPath(1, [0, wall[1] * ticks - fall, wall[2] * ticks], 'At a wall');
    return 'on a floor, at a wall and in a bounce';
  };
}

/** The room spans the seams between chunks. One side of it is a diagonal wall, whose voxels share faces. */
const thinWalls: Check = async (gpu, size) => {
  const count = 100_000;
  const ticks = size === 'small' ? 12 : 200;
  const [low, high, diagonal] = [24, 39, 70];
  const world = new TestWorld(gpu);
  world.build('add', [low - 1, low - 1, low - 1], [high + 1, high + 1, high + 1]);
  world.build('remove', [low, low, low], [high, high, high]);
  for (let x = diagonal - high - 1; x <= high; x++) {
    world.build('add', [x, low, diagonal - x], [x, high, diagonal - x + 1]);
  }
  const isInside = ({ position }: Pick<ParticleState, 'position'>): boolean =>
    position.every((value) => value >= low && value < high + 1) &&
    Math.floor(position[0]) + Math.floor(position[2]) < diagonal;

  const random = seededRandom(1);
  const coordinate = (): number => randomInteger(random, low * ONE, (high + 1) * ONE - 1);
  const ring = new ParticleRing(count);
  for (let i = 0; i < count;) {
    const position: Vec3 = [coordinate(), coordinate(), coordinate()];
    if (!isInside({ position: scale(position, 1 / ONE) })) continue;
    // Along one axis, or more, it is launched at twice what the shader lets it keep.
    const [x, y, z] = [0, 1, 2].map(
      (axis) => 2 * TOP_SPEED * (axis === i % 3 ? Math.sign(random() - 0.5) : 2 * random() - 1),
    );
    const mode = COLLISION_MODES[randomInteger(random, 0, 2)];
    ring.spawn(position, [x, y, z], MAX_LIFE, traitsOf(0, mode, 1, 'grit'));
    i++;
  }

  world.launch(ring);
  const lost = (await world.watch(ticks)).filter((seen) => !seen.alive || !isInside(seen)).length;
  demand(lost === 0, `${lost} of ${count} particles passed a wall, or died in one.`);

  world.build('remove', [low - 1, 32, 32], [low - 1, 32, 32]);
  world.launch(ring);
  const escaped = (await world.watch(4)).filter((seen) => !isInside(seen)).length;
  demand(escaped > 0, 'No particle found a hole in the wall, so this check proves nothing.');
  return `0 of ${count} in ${ticks} ticks; ${escaped} leave through a hole of one voxel`;
};

const burial: Check = async (gpu) => {
  const world = new TestWorld(gpu);
  const ring = new ParticleRing(2);
  for (const x of [10.5, 11.5]) ring.spawn(scale([x, 40.5, 10.5], ONE), [0, 0, 0], MAX_LIFE, 0);
  world.launch(ring);
  demand(
    (await world.watch(1)).every(({ alive }) => alive),
    'A particle died in the air.',
  );
  world.build('add', [10, 40, 10], [10, 40, 10]);
  const [buried, beside] = await world.watch(1);
  demand(!buried.alive, 'A buried particle lives.');
  demand(beside.alive, 'The particle beside the new voxel died.');
  return 'and the one beside it lives';
};

export const COLLISION_CHECKS: Record<string, Check> = {
  'stop: a particle stops at what it hits, then drops': collisionMode('stop'),
  'slide: a particle slides on floors, and keeps falling along walls': collisionMode('slide'),
  'follow: a particle also runs along a wall that it hits at an angle': collisionMode('follow'),
  'no particle at top speed passes a wall one voxel thick': thinWalls,
  'a buried particle dies': burial,
};
