/** A current that nothing pushes turns in a circle, once in 2π / (2Ω·sin(latitude)). */
import { type Cell, createWorld, type World } from 'spillway';
import { exactly, within } from '../report/finding';
import type { Scene } from '../scene';
import { G, TICKS_PER_SECOND } from '../test-world';

const [RADIUS, GRAVITY, DAY] = [6_371_000, 9.82, 86_164];
/** The sea is so shallow that its waves are slow, and a slope has no time to build up and push back. */
const [SIDE, DEPTH, METRES_PER_LAYER] = [64, 50, 250];
const DEGREE = Math.PI / 180;

/** The planet's seconds in a tick. Its columns share the sphere's area, and its waves have their true speed. */
const METRES_PER_COLUMN = Math.sqrt((4 * Math.PI * RADIUS ** 2) / (6 * SIDE ** 2));
const SECONDS_PER_TICK = (METRES_PER_COLUMN * Math.sqrt(G / (GRAVITY * METRES_PER_LAYER))) / TICKS_PER_SECOND;

/** The compass bearing of the current in a cell, in radians clockwise from north. */
function bearingOf(world: World, [x, y, z]: Cell): number {
  const here = world.survey([x, y, z]);
  const [alongX, alongZ] = world.velocity(x, y, z);
  const [nextX, nextZ] = [world.survey([x + 1, y, z]), world.survey([x, y, z + 1])];
  const change = (of: 'latitude' | 'longitude') =>
    alongX * (nextX[of] - here[of]) + alongZ * (nextZ[of] - here[of]);
  return Math.atan2(change('longitude') * Math.cos(here.latitude * DEGREE), change('latitude'));
}

/** A moon pulls for one tick, which sets the whole sea moving, and then vanishes. */
export const inertialCircle = (latitude: number, longitude: number): Scene => ({
  name: `Inertial circle at ${Math.abs(latitude)}° ${latitude < 0 ? 'S' : 'N'}, ${Math.abs(longitude)}° ${longitude < 0 ? 'W' : 'E'}`,
  run() {
    const world = createWorld({
      terrain: 'ocean',
      planet: {
        side: SIDE,
        depth: DEPTH,
        metresPerLayer: METRES_PER_LAYER,
        radius: RADIUS,
        gravity: GRAVITY,
        day: DAY,
      },
    });
    world.configure({ inertia: 256, threshold: 0, roughness: 0 });
    world.configure({
      moonMass: 2000,
      moonLatitude: latitude - 45 * Math.sign(latitude),
      moonLongitude: longitude,
    });
    world.step();
    world.configure({ moonMass: 0 });
    const cell = world.cellAt(latitude, longitude);
    const expected = DAY / (2 * Math.sin(Math.abs(world.survey(cell).latitude) * DEGREE));
    let [bearing, turned, ticks] = [bearingOf(world, cell), 0, 0];
    for (; Math.abs(turned) < 2 * Math.PI && ticks * SECONDS_PER_TICK < 2 * expected; ticks++) {
      world.step();
      const change = bearingOf(world, cell) - bearing;
      bearing += change;
      turned += Math.atan2(Math.sin(change), Math.cos(change));
    }
    const period = (ticks * SECONDS_PER_TICK * 2 * Math.PI) / Math.abs(turned);
    return [
      within('period, h', period / 3600, expected / 3600, 3),
      exactly('sense, 1 for clockwise', Math.sign(turned), Math.sign(latitude)),
    ];
  },
});
