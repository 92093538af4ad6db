import { describe, expect, test, vi } from 'vitest';
import { LIMITS } from '../../limits';
import { seededRandom } from '../../mix';
import { pack } from '../../packing';
import { randomCommand } from '../../testing/random-commands';
import { randomCaveWorld } from '../../testing/random-worlds';
import { add, flood, imbalance, pour, scene } from '../../testing/scenes';
import { SimulatedRoom } from '../../testing/simulated-room';
import { voxelAt } from '../../voxels/voxels';
import { hashOf } from '../../world/world';
import { recover } from '../log/recovery';
import { packCommand } from '../protocol/packed';
import { ToServer } from '../protocol/protocol';

const emptyRoom = () => new SimulatedRoom(scene([16, 16, 16]));
const OUTSIDE = add([99, 0, 0]);

describe('edits', () => {
  test('apply once when the answer is lost and they are sent again', async () => {
    const room = emptyRoom();
    const player = await room.join('ada', 100);
    const receipt = player.edit(pour([1, 0, 1]));
    await room.until(() => room.world.ledger.added > 0);
    player.drop();
    expect(receipt.status).toBe('waiting');
    player.connect();
    player.connection!.seat.receive(pack([ToServer.Edit, 1, 1, packCommand(pour([1, 0, 1]))]));
    await room.drain();
    expect(receipt.status).toBe('stored');
    expect(room.world.water.volume()).toBe(65536);
  });

  test('from a script in a hurry keep their order, and do not hold up another player', async () => {
    const room = emptyRoom();
    const [script, ada] = [await room.join('script'), await room.join('ada')];
    const receipts = Array.from({ length: 200 }, (_, i) =>
      script.edit({ tool: 'add', shape: { sphere: [1, 1, 1], radius: 0 }, color: `#000${100 + i}` }),
    );
    const own = ada.edit(add([9, 9, 9]));
    await room.tick(2);
    expect(own.status).toBe('stored');
    expect(receipts.filter(({ status }) => status === 'stored')).toHaveLength(LIMITS.editsPerSecond / 30);
    await room.drain();
    expect(receipts.every(({ status }) => status === 'stored')).toBe(true);
    expect(room.world.palette.rgbOf(voxelAt(room.world.voxels, 1, 1, 1))).toBe(0x000299);
  });

  test('are refused when they cannot be stored, and taken again when they can', async () => {
    const room = emptyRoom();
    const player = await room.join('ada');
    const before = hashOf(room.world);
    room.journal.failing = true;
    const refused = player.edit(add([1, 1, 1]));
    await room.drain();
    expect(refused.status).toBe('The server could not store that edit.');
    expect(room.warnings).toEqual(['Could not store an edit']);
    expect([hashOf(room.world), hashOf(player.world)]).toEqual([before, before]);

    room.journal.failing = false;
    const stored = player.edit(add([1, 1, 1]));
    await room.drain();
    expect(stored.status).toBe('stored');
    expect(hashOf(room.world)).not.toBe(before);
  });
});

describe('an edit whose refusal is lost with the connection', () => {
  const causes = {
    'the rules': { command: OUTSIDE, failing: false, reason: /outside the world/ },
    'the schema': { command: add([99_999, 0, 0]), failing: false, reason: /Bad edit/ },
    'the disk': { command: add([1, 1, 1]), failing: true, reason: /could not store/ },
  };

  test.each(Object.entries(causes))('is still reported as refused, by %s', async (_, cause) => {
    const room = emptyRoom();
    const player = await room.join('ada');
    player.frozen = true;
    room.journal.failing = cause.failing;
    const refused = player.edit(cause.command);
    await room.tick(2);
    room.journal.failing = false;
    const stored = player.edit(add([5, 5, 5]));
    await room.tick(2);
    player.drop();
    player.frozen = false;
    player.connect();
    await room.drain();
    expect(refused.status).toMatch(cause.reason);
    expect(stored.status).toBe('stored');
  });

  test.each(['log', 'snapshot'])(
    'is still reported as refused after a crash, from the %s',
    async (source) => {
      const room = emptyRoom();
      const player = await room.join('ada');
      player.frozen = true;
      const refused = player.edit(OUTSIDE);
      await room.tick(2);
      if (source === 'snapshot') await room.authority.save();
      room.crash();
      player.frozen = false;
      player.connect();
      await room.drain();
      expect(refused.status).toMatch(/outside the world/);
    },
  );
});

describe('recovery', () => {
  async function playedRoom() {
    const random = seededRandom(7);
    const room = new SimulatedRoom(randomCaveWorld(7, [36, 16, 16]));
    const player = await room.join('ada');
    for (let tick = 0; tick < 40; tick++) {
      if (tick === 20) await room.authority.save();
      if (tick % 3 === 0) player.edit(randomCommand(random, room.world, player.identity.player));
      await room.tick();
    }
    player.edit(pour([1, 15, 1]));
    await room.drain();
    return { room, player, hash: hashOf(room.world), tick: room.world.tick };
  }

  test('from a snapshot and the log since gives the same bits', async () => {
    const { room, player, hash, tick } = await playedRoom();
    room.crash();
    room.world.step(tick - room.world.tick);
    expect(hashOf(room.world)).toBe(hash);
    expect(imbalance(room.world)).toBe(0);

    const receipt = player.edit(add([2, 2, 2]));
    player.connect();
    await room.drain();
    expect(receipt.status).toBe('stored');
    expect(room.strays()).toEqual([]);
  });

  test('with an entry missing from the log gives other bits', async () => {
    const { room, hash, tick } = await playedRoom();
    const stored = room.journal.load();
    const { world } = recover({ ...stored, log: stored.log.slice(0, -1) }).timeline;
    world.step(tick - world.tick);
    expect(hashOf(world)).not.toBe(hash);
  });

  test('loses at most 30 seconds of steps, and a failed save is tried again', async () => {
    const room = emptyRoom();
    (await room.join('ada')).edit({ tool: 'step', count: 18_000 });
    await room.tick(2);
    room.journal.failing = true;
    await room.tick(30 * 30 + 1);
    expect(room.warnings).toEqual(['Could not save the world']);
    room.journal.failing = false;
    await room.tick(30 * 30 + 1);
    const { tick } = room.world;
    room.crash();
    expect(room.world.tick).toBeGreaterThan(tick - 100);
  });

  test.each([
    [0, [30, 60]],
    [0.5, [25, 55]],
  ])('in phase %d, saves after %j seconds', async (phase, expected) => {
    const room = new SimulatedRoom(scene([16, 16, 16]), phase);
    const seconds: number[] = [];
    vi.spyOn(room.journal, 'save').mockImplementation(async () => {
      seconds.push(Math.round(room.nowMs / 1000));
    });
    (await room.join('ada')).edit({ tool: 'step', count: 18_000 });
    await room.tick(62 * 30);
    expect(seconds).toEqual(expected);
  });
});

describe('the clock', () => {
  const damBreak = () => new SimulatedRoom(scene([16, 16, 16], flood([0, 0, 0], [5, 9, 15])));

  test('takes as many steps in a tick as the speed says, and while paused only those asked for', async () => {
    const room = damBreak();
    const player = await room.join('ada');
    const stepsIn = async (ticks: number) => {
      const before = room.world.tick;
      await room.tick(ticks);
      return room.world.tick - before;
    };
    for (const speed of [3, 0]) {
      player.edit({ tool: 'configure', settings: { speed } });
      await room.drain();
      expect(await stepsIn(5)).toBe(5 * speed);
    }
    player.edit({ tool: 'step', count: 21 });
    expect(await stepsIn(10)).toBe(21);
    expect(room.strays()).toEqual([]);
  });

  test('refuses to owe more steps than the limit', async () => {
    const room = emptyRoom();
    const player = await room.join('ada');
    const receipts = [10_000, 8000, 1].map((count) => player.edit({ tool: 'step', count }));
    await room.drain();
    expect(receipts.map(({ status }) => status)).toEqual([
      'stored',
      'stored',
      expect.stringMatching(/Too many steps/),
    ]);
  });

  test('of an overloaded server takes fewer steps, keeps no backlog, and says so', async () => {
    const room = damBreak();
    const player = await room.join('ada');
    player.edit({ tool: 'configure', settings: { speed: 8 } });
    const { world } = room;
    const step = world.stepTask.bind(world);
    world.stepTask = (count) => {
      room.nowMs += 50;
      return step(count);
    };
    await room.until(() => player.replica.stats.pacePercent < 100);
    expect(room.slowdowns).toEqual([player.replica.stats.pacePercent]);
    world.stepTask = step;
    player.edit({ tool: 'configure', settings: { speed: 1 } });
    await room.drain();
    const { tick } = world;
    await room.tick(10);
    expect(world.tick).toBe(tick + 10);
  });
});
