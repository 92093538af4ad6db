import { takeImage } from '@spillway/shared/world/image';
import type { Command } from '@spillway/shared/edits/command';
import { seededRandom } from '@spillway/shared/mix';
import { WorldBuilder } from '@spillway/shared/terrain/world-builder';
import { add, fineScene, flood, oceanScene, scene } from '@spillway/shared/testing/scenes';
import { SimulatedRoom } from '@spillway/shared/testing/simulated-room';
import { CHUNK_VOXELS } from '@spillway/shared/voxels/chunk';
import { expect, test } from 'vitest';
import { liveHoldings, storedHoldings } from './holdings';
import { estimateLiveBytes, estimateStoredBytes } from './memory-estimate';

/** Three slabs of 38 × 18 columns, each with air under it. They cross from one tile into the next. */
const FLOORS = [2, 5, 8].map((y) => add([1, y, 1], [38, y, 18]));

async function play(room: SimulatedRoom, ...commands: Command[]): Promise<void> {
  const player = await room.join(`player ${room.players.length}`);
  for (const command of commands) player.edit(command);
  await room.drain();
  await room.authority.save();
}

test('roofed basins and their links are counted, in an open world and in a snapshot of either format', () => {
  const room = new SimulatedRoom(scene([40, 16, 20], ...FLOORS));
  const { snapshot } = room.journal.load();
  const old = structuredClone(snapshot);
  delete old.image.pairs;
  // Each floor has a basin under each column, and a link at every side of one.
  const pairs = 3 * (38 * 18 + 39 * 18 + 38 * 19);
  const counts = [liveHoldings(room.authority), storedHoldings(snapshot), storedHoldings(old)];
  expect(counts.map((holdings) => holdings.pairs)).toEqual([pairs, pairs, pairs]);
});

test.each<[string, Command[]]>([
  ['roofs', FLOORS],
  ['sand', [{ tool: 'sand', at: [9, 0, 9], radius: 8, amount: 2 }]],
  ['a flood', [flood([0, 0, 0], [9, 5, 19]), { tool: 'storm', rain: 50, ticks: 900 }]],
])('the estimate grows with %s, and that of the snapshot follows it', async (_, commands) => {
  const room = new SimulatedRoom(scene([40, 16, 20]));
  const estimates = (): number[] => [
    estimateLiveBytes(room.authority),
    estimateStoredBytes(room.journal.load().snapshot),
  ];
  const before = estimates();
  await play(room, ...commands);
  const [live, stored] = estimates().map((bytes, i) => bytes - before[i]);
  expect(stored).toBeGreaterThan(16 * 40 * 20);
  room.crash();
  expect(live).toBeGreaterThanOrEqual(0.9 * stored);
  expect((estimateLiveBytes(room.authority) - before[0]) / stored).toBeCloseTo(1, 0);
});

test('a snapshot tells of its undo history, its fine bed and its planet as the open world does', async () => {
  const room = new SimulatedRoom(fineScene([40, 16, 20], (x) => (x < 20 ? 2.5 : 1)));
  await play(room, add([30, 4, 4], [35, 9, 9]));
  const { historyBytes, bedColumns } = storedHoldings(room.journal.load().snapshot);
  expect([historyBytes > 0, bedColumns]).toEqual([true, 1024]);
  expect(liveHoldings(room.authority)).toMatchObject({ historyBytes, bedColumns, isPlanet: false });
  expect(storedHoldings({ seq: 0, image: takeImage(oceanScene(1)), counters: [] }).isPlanet).toBe(true);
});

test('a sample of its tiles finds the voxels of a large world that do not compress', () => {
  const builder = new WorldBuilder({ ...scene([16, 16, 16]).spec, size: [32, 32, 32] });
  const random = seededRandom(1);
  builder.layGround(() => Array.from({ length: 32 }, (_, y) => [y + 1, `#88${Math.floor(8 * random())}`]));
  const [noise, air] = [takeImage(builder.finish()), takeImage(scene([32, 32, 32]))];
  // The noise is the western quarter of 32 × 32 tiles.
  const land = Array.from({ length: 1024 }, (_, tile) => (tile % 32 < 8 ? noise : air).land[0]);
  const { chunkBytes } = storedHoldings({ seq: 0, image: { ...air, land }, counters: [] });
  expect(Math.abs(chunkBytes / (256 * CHUNK_VOXELS) - 1)).toBeLessThan(1 / 3);
});
