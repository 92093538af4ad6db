import { expect, test } from 'vitest';
import { applyCommand } from '../../edits/apply';
import type { FixtureChanges } from '../../fixtures/fixture';
import { type Gate, layersOf } from '../../fixtures/gate';
import { imbalance } from '../../testing/scenes';
import { TICKS_PER_SECOND } from '../../water/units';
import { generateWorld } from './terrains';

test('the lock carries the boat down and up, by its gates and the course alone', () => {
  // The world has its default depth, because each use of the lock would lower shorter pounds further.
  const world = generateWorld({ terrain: 'canal', size: [72, 32, 128] });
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
  expect(imbalance(world)).toBe(0);
});
