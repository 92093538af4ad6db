import { expect, test } from 'vitest';
import { groundAt } from '../../edits/commands/sand';
import { sandAt, evenSandScene } from '../../testing/sand-scenes';
import { configure } from '../../testing/scenes';
import { SimulatedRoom } from '../../testing/simulated-room';
import { hashOf } from '../../world/world';
import { SandPrediction } from './sand-prediction';

test('sand shows at once, counts once when it is answered, and leaves no trace when it is refused', async () => {
  const room = new SimulatedRoom(evenSandScene(1, configure({ erosion: 0 })));
  const ada = await room.join('ada');
  const prediction = new SandPrediction(ada.world, ada.replica.outbox);
  const level = () => groundAt(prediction.draft, [9, 3, 9]).level;
  const pour = () => ada.edit({ tool: 'sand', at: [9, 3, 9], radius: 3, amount: 1.5 });

  const before = hashOf(ada.world);
  pour();
  expect([level(), hashOf(ada.world)]).toEqual([4.5, before]);
  pour();
  expect(level()).toBe(6);
  await room.drain();
  expect([level(), sandAt(ada.world, 9, 9)]).toEqual([6, [4]]);

  room.journal.failing = true;
  pour();
  expect(level()).toBe(7.5);
  await room.drain();
  expect([level(), prediction.isEmpty]).toEqual([6, true]);
});
