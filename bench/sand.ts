/** Times a world that is all sand against the same world in stone, in WebAssembly. */
import { SAND_TICKS } from '@spillway/shared/sand/step/constants';
import type { World } from '../packages/server/src/api/types';
import { createWorld } from '../packages/server/src/api/world';
import { addRow, figure, printTable } from './report';
import { cpuMsInTurns } from './timing';

const SIDE = 256;

/** Rolling ground 8 high, with water up to a level. A tilt sets the water in motion, and a drizzle keeps it awake. */
function rollingGround(of: 'ground' | 'sand', level: number): World {
  const grid = (at: (x: number, z: number) => number): Float64Array =>
    Float64Array.from({ length: SIDE * SIDE }, (_, i) => at(i % SIDE, Math.floor(i / SIDE)));
  const world = createWorld({
    terrain: 'empty',
    size: [SIDE, 32, SIDE],
    [of]: grid((x, z) => 8 + Math.sin(x / 9) + Math.sin(z / 7)),
    water: grid(() => level),
  });
  world.configure({ tilt: [0.02, 0.01], rain: 0.1, evaporation: level > 0 ? 0.1 : 0.2 });
  world.step(300);
  return world;
}

export function benchSand(): void {
  const rows = [['Scene', 'Stone, ms/tick', 'Sand, ms/tick', 'Times as long', 'Aim']];
  for (const [name, level] of Object.entries({ 'Under a current': 12, 'Half dry': 8, 'Dry, but awake': 0 })) {
    const worlds = [rollingGround('ground', level), rollingGround('sand', level)];
    const [stone, sand] = cpuMsInTurns(worlds.map((world) => () => world.step(SAND_TICKS)));
    const times = [stone, sand].map((ms) => figure(ms / SAND_TICKS));
    addRow(rows, [`${name}, ${SIDE}²`, ...times, `${figure(sand / stone)}×`, '1.5×']);
  }
  printTable('Sand on one core', rows);
}
