import { expect, test } from 'vitest';
import type { Drop } from '../../particles/drop';
import { scene } from '../../testing/scenes';
import { SimulatedRoom } from '../../testing/simulated-room';
import type { Vec3 } from '../../vector';
import { hashOf } from '../../world/world';

const dropOf = (spots: number, color = 1): Drop => [
  'dye',
  color,
  2,
  new Array<Vec3>(spots).fill([8, 16, 24]),
];

async function pair() {
  const room = new SimulatedRoom(scene([16, 16, 16]));
  return { room, ada: await room.join('ada', 0, 'view'), bob: await room.join('bob') };
}

test('a visitor who may only look drops dye for the others, and the world does not change', async () => {
  const { room, ada, bob } = await pair();
  const before = hashOf(bob.world);
  ada.replica.drop(dropOf(3));
  await room.tick(8);
  expect([ada.drops, bob.drops, ada.refusals]).toEqual([[], [dropOf(3)], []]);
  expect(hashOf(bob.world)).toBe(before);
});

test('drops past their rate are refused with the reason', async () => {
  const { room, ada, bob } = await pair();
  for (let i = 0; i < 101; i++) ada.replica.drop(dropOf(1));
  await room.tick(8);
  expect(bob.drops).toHaveLength(100);
  expect(ada.refusals).toEqual([
    'Too many drops of dye or floats; the limit is 100 in ten seconds. Wait a moment.',
  ]);
});

test('a room passes on 192 spots at a time, and a flood of them crowds nobody else out', async () => {
  const { room, ada, bob } = await pair();
  const eve = await room.join('eve');
  for (let i = 0; i < 20; i++) ada.replica.drop(dropOf(48));
  eve.replica.drop(dropOf(1, 2));
  await room.tick(14);
  expect(bob.drops).toEqual([dropOf(1, 2), dropOf(48), dropOf(48), dropOf(48)]);
});
