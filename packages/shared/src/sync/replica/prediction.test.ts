import { expect, test } from 'vitest';
import { add, box, flood, scene, stepToRest } from '../../testing/scenes';
import { SimulatedRoom } from '../../testing/simulated-room';
import type { Box } from '../../vector';
import { voxelAt } from '../../voxels/voxels';
import { hashOf } from '../../world/world';
import { Prediction } from './prediction';

async function lake() {
  const world = scene([16, 16, 16], add([0, 0, 0], [15, 1, 15]), flood([0, 2, 0], [15, 7, 15]));
  stepToRest(world, 10);
  const room = new SimulatedRoom(world);
  const player = await room.join('ada', 100);
  const redrawn: Box[] = [];
  const prediction = new Prediction(player.world, player.replica.outbox, (within) => redrawn.push(within));
  const colorAt = (x: number, y: number, z: number) => {
    const voxel = voxelAt(prediction, x, y, z);
    return voxel === 0 ? null : prediction.palette.rgbOf(voxel);
  };
  return { room, player, prediction, redrawn, colorAt, before: hashOf(room.world) };
}

const PILLAR = { tool: 'add', shape: box([4, 2, 4], [6, 9, 6]), color: '#cc3333' } as const;

test('a refused edit in a lake shows at once, and then leaves no trace', async () => {
  const { room, player, prediction, redrawn, colorAt, before } = await lake();
  room.journal.failing = true;
  const receipt = player.edit(PILLAR);
  expect(colorAt(5, 5, 5)).toBe(0xcc3333);
  expect(hashOf(player.world)).toBe(before);

  redrawn.length = 0;
  await room.drain();
  expect(receipt.status).toMatch(/could not store/);
  expect(colorAt(5, 5, 5)).toBeNull();
  expect(redrawn).toEqual([
    [
      [4, 2, 4],
      [6, 9, 6],
    ],
  ]);
  expect(prediction.palette.entries).toEqual([0x8a8f98]);
  await room.until(() => player.replica.verified.seq > 0);
  expect([hashOf(room.world), hashOf(player.world)]).toEqual([before, before]);
  expect(player.replica.stats.snapshots.repair).toBe(0);
});

test('the same edit, accepted, never flickers and does change the lake', async () => {
  const { room, player, colorAt, before } = await lake();
  const receipt = player.edit(PILLAR);
  await room.until(() => {
    expect(colorAt(5, 5, 5)).toBe(0xcc3333);
    return receipt.status === 'stored';
  });
  expect(hashOf(player.world)).not.toBe(before);
});

test('a waiting edit keeps its colour, and is drawn again, when another player takes its palette entry', async () => {
  const { room, player, prediction, redrawn, colorAt } = await lake();
  const other = await room.join('bob');
  player.delayMs = 0;
  player.edit(PILLAR);
  player.connection!.toServer[0].dueMs += 5000;
  const drawnWith = voxelAt(prediction, 5, 5, 5);

  redrawn.length = 0;
  other.edit({ tool: 'add', shape: box([15, 15, 15]), color: '#00ff00' });
  await room.until(() => colorAt(15, 15, 15) === 0x00ff00);
  expect(colorAt(5, 5, 5)).toBe(0xcc3333);
  expect(voxelAt(prediction, 5, 5, 5)).not.toBe(drawnWith);
  expect(redrawn).toContainEqual([
    [4, 2, 4],
    [6, 9, 6],
  ]);
});

test('a palette that a snapshot repairs is the one that is drawn', async () => {
  const { room, player, colorAt } = await lake();
  player.world.palette.entries[0] = 0xff00ff;
  expect(colorAt(0, 0, 0)).toBe(0xff00ff);
  await room.until(() => player.replica.stats.snapshots.repair > 0);
  expect(colorAt(0, 0, 0)).toBe(0x8a8f98);
});

test('a hill and then a fill of it show at once, and only what they reach is drawn again', async () => {
  const { room, player, redrawn, colorAt } = await lake();
  player.edit({ tool: 'raise', at: [8, 2, 8], radius: 0, amount: 3 });
  player.edit({ tool: 'fill', at: [8, 4, 8], color: '#0f0' });
  const seen = () => [colorAt(8, 5, 8), colorAt(8, 4, 8), colorAt(0, 0, 0)];
  expect(seen()).toEqual([null, 0x00ff00, 0x00ff00]);
  expect(redrawn).toEqual([
    [
      [8, 2, 8],
      [8, 4, 8],
    ],
    [
      [0, 0, 0],
      [15, 4, 15],
    ],
  ]);
  await room.drain();
  expect(seen()).toEqual([null, 0x00ff00, 0x00ff00]);
});

test('an edit that the rules refuse shows as nothing', async () => {
  const { room, player, colorAt } = await lake();
  const receipt = player.edit({
    tool: 'stamp',
    at: [0, 9, 0],
    size: [1, 1, 1],
    palette: [1],
    cells: Uint8Array.of(255),
  });
  expect(colorAt(0, 9, 0)).toBeNull();
  await room.drain();
  expect(receipt.status).toMatch(/Bad stamp/);
});
