import { expect, test } from 'vitest';
import { flood, place, scene } from '../../testing/scenes';
import { SimulatedRoom } from '../../testing/simulated-room';

test('everybody knows when a gate was opened: who saw it, who joined later, and a server that restarted', async () => {
  const gate = place('Dam', {
    kind: 'gate',
    box: [
      [8, 0, 0],
      [8, 7, 15],
    ],
  });
  const start = scene([16, 16, 16], gate, flood([0, 0, 0], [7, 4, 15]));
  start.step(100);
  const room = new SimulatedRoom(start);
  const [ada, bob] = [await room.join('ada'), await room.join('bob')];
  ada.edit({ tool: 'configure', settings: { speed: 0 } });
  await room.drain();
  const { tick } = bob.world;
  for (const command of [
    { tool: 'setGate', id: 'Dam', height: 0 },
    { tool: 'step', count: 5 },
    { tool: 'setGate', id: 'Dam', height: 0 },
  ] as const) {
    ada.edit(command);
    await room.drain();
  }
  const late = await room.join('late');
  expect(late.world.tick).toBeGreaterThan(tick);
  for (const { world } of [bob, late]) expect([...world.openedAt]).toEqual([['Dam', tick]]);

  room.crash();
  const { world } = await room.join('after the log');
  expect(world.openedAt.get('Dam')).toBe(tick);
  world.changeFixture(['Dam', null]);
  expect(world.openedAt.size).toBe(0);
});
