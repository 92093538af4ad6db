import { expect, test } from 'vitest';
import { configure, scene } from '../../testing/scenes';
import { SimulatedRoom } from '../../testing/simulated-room';

test('everybody knows the speed before a pause: who saw it, who joined later, and a server that restarted', async () => {
  const room = new SimulatedRoom(scene([16, 16, 16]));
  const [ada, bob] = [await room.join('ada'), await room.join('bob')];
  for (const speed of [8, 0, 0]) ada.edit(configure({ speed }));
  await room.drain();
  expect([bob.world.playSpeed, (await room.join('late')).world.playSpeed]).toEqual([8, 8]);

  room.crash();
  expect((await room.join('after the log')).world.playSpeed).toBe(8);
  await room.authority.save();
  room.crash();
  expect((await room.join('after a snapshot')).world.playSpeed).toBe(8);
});
