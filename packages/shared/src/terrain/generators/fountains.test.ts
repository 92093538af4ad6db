import { expect, test } from 'vitest';
import type { Fountain } from '../../fixtures/fountain';
import { moveParticles } from '../../particles/motion';
import { Occupancy } from '../../particles/occupancy';
import { ParticleRing, traitsOf } from '../../particles/particle';
import { AIR } from '../../voxels/chunk';
import { voxelAt } from '../../voxels/voxels';
import { ONE, TICKS_PER_SECOND } from '../../water/units';
import { generateWorld } from './terrains';

const world = generateWorld({ terrain: 'fountains' });

class WorldOccupancy extends Occupancy {
  override solid(x: number, y: number, z: number) {
    return Number(voxelAt(world.voxels, x, y, z) !== AIR);
  }
}

/** How high a drop from the middle of a jet gets, and how far east, in voxels from its nozzle. */
function flightOf(id: string) {
  const { at, mode, bounce, speed, lean, heading } = world.fixtures.get(id) as Fountain;
  const [tilt, bearing, pace] = [
    (lean * Math.PI) / 180,
    (heading * Math.PI) / 180,
    (speed * ONE) / TICKS_PER_SECOND,
  ];
  const level = pace * Math.sin(tilt);
  const [ring, occupancy] = [new ParticleRing(1), new WorldOccupancy(world.grid)];
  ring.spawn(
    [(at[0] + 0.5) * ONE, (at[1] + 0.5) * ONE, (at[2] + 0.5) * ONE],
    [level * Math.sin(bearing), pace * Math.cos(tilt), -level * Math.cos(bearing)],
    4 * TICKS_PER_SECOND,
    traitsOf(0, mode, bounce, 'water'),
  );
  let top = 0;
  for (let tick = 0; tick < 4 * TICKS_PER_SECOND; tick++) {
    moveParticles(ring.words, occupancy, world.water);
    top = Math.max(top, ring.words[1] / ONE - at[1]);
  }
  return { top, east: ring.words[0] / ONE - at[0] };
}

test('the same jet stops dead, slides up the wall, and follows it sideways', () => {
  const [stop, slide, follow] = ['Stop', 'Slide', 'Follow'].map(flightOf);
  expect(slide.top - stop.top).toBeGreaterThan(4);
  expect(slide.east).toBeCloseTo(stop.east, 0);
  expect(follow.top).toBeCloseTo(slide.top, 1);
  expect(follow.east - slide.east).toBeGreaterThan(20);
});
