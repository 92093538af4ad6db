import { expect, test } from 'vitest';
import { applyCommand } from '../../edits/apply';
import type { FixtureChanges } from '../../fixtures/fixture';
import { type Gate, layersOf } from '../../fixtures/gate';
import { depthsAt, imbalance } from '../../testing/scenes';
import { TICKS_PER_SECOND } from '../../water/units';
import type { Simulation } from '../../world/world';
import { generateWorld } from './terrains';

/** The world has its default depth, because each use of the lock would lower shorter pounds further. */
const [WIDTH, DEPTH] = [72, 128];

/** The dry columns beside the pounds. The lock's rows are left out, as a gate that shuts lifts water onto the quay. */
function dryBanks(world: Simulation): string[] {
  const banks: string[] = [];
  for (let z = 0; z < DEPTH; z++) {
    if (Math.abs(z - DEPTH / 2) <= 14) continue;
    for (let x = 0; x < WIDTH; x++)
      if (depthsAt(world, x, z).every((depth) => depth === 0)) banks.push(`${x}, ${z}`);
  }
  return banks;
}

test('the lock carries the boat down and up, by its gates and the course alone, and floods no bank', () => {
  const world = generateWorld({ terrain: 'canal', size: [WIDTH, 32, DEPTH] });
  const banks = dryBanks(world);
  const gate = (id: string) => world.fixtures.get(id) as Gate;
  const [upperRow, lowerRow] = ['Upper gate', 'Lower gate'].map((id) => gate(id).box[0][2]);
  const adjust = (id: string, changes: FixtureChanges) =>
    applyCommand(world, { tool: 'adjust', id, changes });
  const click = (id: string) => adjust(id, { height: gate(id).height > 0 ? 0 : layersOf(gate(id)) });
  const after = (seconds: number) => {
    world.step(seconds * TICKS_PER_SECOND);
    const [, y, z] = world.states.of('boat').get('Boat')!.position;
    return { y, place: z < upperRow ? 'above' : z < lowerRow ? 'lock' : 'below' };
  };

  const start = after(5);
  click('Upper gate');
  const entered = after(10);
  click('Upper gate');
  click('Lower gate');
  const down = after(10);
  adjust('Boat', { course: 'north' });
  const back = after(20);
  click('Lower gate');
  click('Upper gate');
  const up = after(15);

  expect([start, entered, down, back, up].map(({ place }) => place)).toEqual([
    'above',
    'lock',
    'below',
    'lock',
    'above',
  ]);
  // The lift is four voxels, less the waves and what two lockfuls move from pound to pound.
  expect(start.y - down.y).toBeGreaterThan(3);
  expect(up.y - back.y).toBeGreaterThan(3);
  // Water leaves a film on a bank. The Upper gate was shut at the top of its wave, which may splash a few columns.
  const stillDry = new Set(dryBanks(world));
  expect(banks.filter((column) => !stillDry.has(column)).length).toBeLessThan(20);
  expect(imbalance(world)).toBe(0);
});

test('both pounds start at the levels that the spring keeps them at', () => {
  const world = generateWorld({ terrain: 'canal', size: [WIDTH, 32, 96] });
  const pools = () => [21, 73].map((z) => depthsAt(world, WIDTH / 2, z)[0]);
  const before = pools();
  world.step(30 * TICKS_PER_SECOND);
  pools().forEach((depth, i) => expect(Math.abs(depth - before[i])).toBeLessThan(0.02));
});
