import { describe, expect, test, vi } from 'vitest';
import { applyCommand } from '../../edits/apply';
import type { Command } from '../../edits/command';
import { LIMITS } from '../../limits';
import { entryAt } from '../../testing/cells';
import { add, configure, corruptBasin, flood, imbalance, pour, scene } from '../../testing/scenes';
import { SimulatedRoom } from '../../testing/simulated-room';
import { hashOf } from '../../world/world';
import { ToServer } from '../protocol/protocol';

const wide = (speed = 0) => scene([200, 16, 170], configure({ speed }), flood([0, 0, 0], [40, 1, 169]));
const HUGE: Command = { tool: 'add', shape: { cylinder: [90, 0, 80], radius: 90, height: 3 }, color: '#c33' };

describe('a huge edit', () => {
  test('lets others’ dabs through, and ends as it would have in one go', async () => {
    const room = new SimulatedRoom(wide());
    const [ada, bob] = [await room.join('ada'), await room.join('bob')];
    const receipts = [ada.edit(HUGE), ada.edit(add([1, 9, 1]))];
    await room.tick(2);
    receipts.push(bob.edit({ ...HUGE, shape: { sphere: [5, 9, 5], radius: 1 } }));
    await room.tick(2);
    expect(receipts.map(({ status }) => status)).toEqual(['waiting', 'waiting', 'stored']);
    await room.drain();

    const whole = wide();
    for (const command of [HUGE, { ...HUGE, shape: { sphere: [5, 9, 5], radius: 1 } }, add([1, 9, 1])])
      applyCommand(whole, command);
    expect([hashOf(room.world), room.strays()]).toEqual([hashOf(whole), []]);
  });

  test.each(['log', 'snapshot'])(
    'of water arrives once and whole, through a crash with half in the %s',
    async (place) => {
      const room = new SimulatedRoom(wide(1));
      const ada = await room.join('ada');
      const before = room.world.water.volume();
      const receipt = ada.edit(pour([0, 5, 0], [199, 5, 169]));
      await room.tick(3);
      expect(room.authority.applier.slicedEdits.size).toBe(1);
      if (place === 'snapshot') await room.authority.save();
      room.crash();
      ada.connect();
      await room.drain();
      expect([receipt.status, room.world.water.volume() - before]).toEqual(['stored', 200 * 170 * 65536]);
      expect([imbalance(room.world), room.strays()]).toEqual([0, []]);
    },
  );

  test('floods to the level asked for, as the water waits for the last slice', async () => {
    const room = new SimulatedRoom(wide(1));
    (await room.join('ada')).edit(flood([0, 0, 0], [199, 7, 169]));
    await room.drain();
    expect(room.world.water.volume()).toBe(200 * 170 * 8 * 65536);
  });

  test('is undone and redone in slices too', async () => {
    const room = new SimulatedRoom(wide());
    const ada = await room.join('ada');
    const hashes = [room.world.voxels.hashes.all()];
    for (const command of [HUGE, { tool: 'undo' }, { tool: 'redo' }] as const) {
      const frames = room.journal.history.length;
      ada.edit(command);
      await room.drain();
      expect(room.journal.history.length - frames).toBeGreaterThan(3);
      hashes.push(ada.world.voxels.hashes.all());
    }
    expect(hashes.slice(2)).toEqual(hashes.slice(0, 2));
    expect(entryAt(ada.world, [90, 2, 169])).toBe(0xcc3333);
  });
});

describe('a huge edit that would pass the limit of roofed basins', () => {
  const roof = add([0, 5, 0], [199, 5, 169]);

  /** Counts caves that are not there, which leaves room for a little less than the roof. */
  const crowd = ({ world }) => void (world.basins.roofedCount += LIMITS.roofedBasins - 200 * 170 + 1);

  test.each([
    ['a shape', [], roof],
    ['a redo', [roof, { tool: 'undo' }], { tool: 'redo' }],
  ] as [string, Command[], Command][])(
    'is refused whole, and later edits go on: %s',
    async (_, before, command) => {
      const room = new SimulatedRoom(wide());
      const ada = await room.join('ada');
      for (const earlier of before) ada.edit(earlier);
      await room.drain();
      crowd(room);
      const [hash, depth] = [hashOf(room.world), room.world.history.depthOf('player-ada')];
      const receipts = [ada.edit(command), ada.edit(configure({}))];
      await room.drain();
      expect(receipts.map(({ status }) => status)).toEqual([
        expect.stringMatching(/^That would put 500,001 pockets of air under a roof/),
        'stored',
      ]);
      expect([hashOf(room.world), ada.replica.history]).toEqual([hash, depth]);
    },
  );

  test('is done if it just fits', async () => {
    const room = new SimulatedRoom(wide());
    const ada = await room.join('ada');
    crowd(room);
    const receipt = ada.edit(add([0, 5, 1], [199, 5, 169]));
    await room.drain();
    expect([receipt.status, entryAt(room.world, [199, 5, 169])]).toEqual(['stored', 0x8a8f98]);
  });
});

test('voxels are rate-limited by player, over all their tabs, and nobody else waits', async () => {
  const room = new SimulatedRoom(scene([128, 64, 128], configure({ speed: 0 })));
  const [tabs, bob] = [[await room.join('ada'), room.admit('tab')], await room.join('bob')];
  tabs[1].identity.player = tabs[0].identity.player;
  const paint = {
    ...HUGE,
    tool: 'paint',
    shape: {
      box: [
        [0, 0, 0],
        [127, 0, 127],
      ],
    },
  } as const;
  const receipts = tabs.flatMap((tab) => Array.from({ length: 30 }, () => tab.edit(paint)));
  await room.tick(28);
  const dab = bob.edit(add([0, 0, 0]));
  await room.tick(2);
  const stored = receipts.filter(({ status }) => status === 'stored').length;
  const allowed = LIMITS.voxelsPerSecond / (128 * 128 * 64);
  expect(stored).toBeGreaterThanOrEqual(allowed - 1);
  expect(stored).toBeLessThanOrEqual(allowed + 2);
  expect(dab.status).toBe('stored');
});

test('joining again does not refill a rate limit', async () => {
  const room = new SimulatedRoom(scene([16, 16, 16]));
  const ada = await room.join('ada');
  for (let i = 0; i <= LIMITS.linesPerTenSeconds; i++) {
    ada.drop();
    ada.connect();
    ada.replica.send([ToServer.Say, 'Hello']);
    await room.tick(2);
  }
  expect(ada.refusals).toEqual([expect.stringContaining('Too many lines of chat')]);
});

test('repairs are charged by their bytes, and wait while a player is overdrawn', async () => {
  const room = new SimulatedRoom(scene([64, 16, 64], flood([0, 0, 0], [20, 9, 63])));
  const ada = await room.join('ada');
  const { repairBytes } = room.authority.rateLimits.of(ada.identity.player);
  repairBytes.available(room.nowMs);
  repairBytes.spend(3 * LIMITS.repairBytesPerSecond);
  const spend = vi.spyOn(repairBytes, 'spend');
  corruptBasin(ada.world, 5, 5, 3);
  await room.tick(55);
  expect(ada.replica.stats.snapshots.repair).toBe(0);
  await room.tick(10);
  expect(ada.replica.stats.snapshots.repair).toBe(1);
  expect(spend.mock.calls[0][0]).toBeGreaterThan(500);
});
