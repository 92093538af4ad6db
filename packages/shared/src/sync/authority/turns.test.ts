import { expect, test, vi } from 'vitest';
import { applyCommand } from '../../edits/apply';
import { seededRandom } from '../../mix';
import { runToEnd, type Task } from '../../task';
import { fuzzRoom } from '../../testing/fuzz-room';
import { anyOf } from '../../testing/random-edits';
import { randomSandyWorld } from '../../testing/random-worlds';
import { add, box, flood, scene } from '../../testing/scenes';
import { sharedState } from '../../testing/shared-state';
import { SimulatedRoom } from '../../testing/simulated-room';
import { hashOf, type Simulation } from '../../world/world';
import type { StoredSnapshot } from '../log/journal';
import { recover } from '../log/recovery';
import { ToServer } from '../protocol/protocol';
import { Turns } from './turns';

/** Runs a task with a pause at every yield, in which other tasks go on. */
async function runPausing<Result>(task: Task<Result>, duringPause?: () => unknown): Promise<Result> {
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
    await duringPause?.();
  }
}

test('turns run whole and in order, and one that fails stops no other', async () => {
  const turns = new Turns({ nowMs: () => 0, run: (task) => runPausing(task) });
  const events: string[] = [];
  function* work(name: string): Task<string> {
    yield void events.push(`${name} begins`);
    if (name === 'b') throw new Error('broken');
    yield void events.push(`${name} ends`);
    return name;
  }
  const results = await Promise.allSettled(['a', 'b', 'c'].map((name) => turns.take(work(name))));
  expect(events).toEqual(['a begins', 'a ends', 'b begins', 'c begins', 'c ends']);
  expect(results).toMatchObject([{ value: 'a' }, { reason: { message: 'broken' } }, { value: 'c' }]);
});

test('water whose step failed is never saved', async () => {
  const room = new SimulatedRoom(scene([16, 16, 16], flood([0, 0, 0], [3, 3, 3])));
  await room.join('Ada');
  await room.tick(2);
  const saves = vi.spyOn(room.journal, 'save');
  const step = room.world.water.stepTask(1, room.world.tick);
  step.next();
  expect(() => step.throw(new Error('A helper failed.'))).toThrow('A helper failed.');
  await expect(room.authority.save()).rejects.toThrow('an earlier step did not finish');
  expect(saves).not.toHaveBeenCalled();
});

test.each(['ada', 'bob'])(
  'the depth of undo comes before its edit, though %s joins in that frame',
  async (name) => {
    const room = new SimulatedRoom(scene([16, 16, 16]));
    const players = [await room.join('ada'), await room.join('bob')];
    const [ada] = players;
    ada.edit(add([0, 0, 0]));
    let undoAtAnswer = -1;
    ada.replica.outbox.onChange = () => (undoAtAnswer = ada.replica.history.undo);
    await ada.deliver();
    const joiners = players.filter(({ identity }) => identity.name === name);
    room.run = (task) =>
      runPausing(task, () => {
        const joiner = joiners.pop();
        joiner?.drop();
        joiner?.connect();
        ada.replica.send([ToServer.Ack, 0]);
        return ada.deliver();
      });
    await room.drain();
    expect(undoAtAnswer).toBe(1);
  },
);

/** Sand, caves, and a fence of leaves for the flood to break. */
function start(seed: number): Simulation {
  const world = randomSandyWorld(seed, [70, 16, 16]);
  applyCommand(world, { tool: 'add', shape: box([44, 0, 0], [44, 12, 15]), color: '#396', kind: 'leaves' });
  applyCommand(world, { tool: 'pour', shape: box([36, 8, 0], [43, 15, 15]) });
  return world;
}

/**
 * Plays a room whose server pauses at every yield. In the pauses messages arrive, players join again, and the world is
 * saved. Returns the ways in which that could be told from a server that never pauses.
 */
async function playWithPauses(seed: number, tamper?: (room: SimulatedRoom) => void) {
  const random = seededRandom(seed);
  const snapshots: StoredSnapshot[] = [];
  const saves: Promise<void>[] = [];
  let pauses = 0;
  const { room } = await fuzzRoom(seed, 90, start(seed), undefined, (room) => {
    const { journal, players, authority } = room;
    snapshots.push(journal.load().snapshot);
    journal.save = (snapshot) => Promise.resolve(void snapshots.push(structuredClone(snapshot)));
    room.run = (task) =>
      runPausing(task, async () => {
        const [player, choice] = [anyOf(random, players), random()];
        pauses++;
        if (authority.stats.ticks < 90 && choice < 0.004) saves.push(authority.save());
        else if (authority.stats.ticks < 90 && choice < 0.012) {
          player.drop();
          player.connect();
        } else await player.deliver();
      });
    tamper?.(room);
  });
  await Promise.all(saves);

  const faults = room.players.flatMap(({ world, replica, identity }) => [
    ...(replica.stats.snapshots.repair > 0 ? [`${identity.name} needed a repair`] : []),
    ...(hashOf(world) === hashOf(room.world) ? [] : [`${identity.name} strayed`]),
  ]);
  const replays = snapshots.map((snapshot) => {
    const log = room.journal.history.filter(({ seq }) => seq > snapshot.seq);
    const { world } = recover({ snapshot, log }).timeline;
    if (hashOf(world) !== hashOf(room.world))
      faults.push(`the save of frame ${snapshot.seq} replays otherwise`);
    return world;
  });
  return { room, faults, replays, pauses };
}

test('pausing at every yield changes no bit and causes no repair', async () => {
  const { room, faults, replays, pauses } = await playWithPauses(1);
  expect([faults, room.warnings]).toEqual([[], []]);
  for (const world of replays) expect(sharedState(world)).toEqual(sharedState(room.world));
  expect(pauses).toBeGreaterThan(500);
  expect(replays.length).toBeGreaterThan(2);
  expect(room.journal.checkpoints.length, 'checkpoints from before damage').toBeGreaterThan(0);
});

test('a server that lets others see the world in mid-step is caught', async () => {
  const { faults } = await playWithPauses(1, (room) => {
    const { turns } = room.authority;
    let isTaken = false;
    turns.take = async (task) => {
      if (isTaken) return runToEnd(task);
      isTaken = true;
      return room.run(task).finally(() => (isTaken = false));
    };
  });
  expect(faults).not.toEqual([]);
});
