import { describe, expect, test } from 'vitest';
import { applyCommand } from '../../edits/apply';
import type { Command } from '../../edits/command';
import { parseCommand } from '../../edits/command-schema';
import { hashWords, seededRandom } from '../../mix';
import { pack } from '../../packing';
import { entryAt } from '../../testing/cells';
import { RANDOM_TOOLS, randomCommand } from '../../testing/random-commands';
import { randomSandyWorld } from '../../testing/random-worlds';
import { add, box, configure, flood, imbalance, place, scene } from '../../testing/scenes';
import { sharedState } from '../../testing/shared-state';
import { type SimulatedPlayer, SimulatedRoom } from '../../testing/simulated-room';
import type { Simulation } from '../../world/world';
import type { StoredSnapshot } from './journal';
import { recover } from './recovery';
import { replayBudgetOf, WorkMeter } from './work';

const RAIN = configure({ rain: 10 });

/** Counts work as though it had been done, which spares the test from doing it. `share` is of the replay's budget. */
function addWork({ authority, world }: SimulatedRoom, kind: 'steps' | 'edits', share: number): void {
  const { meter } = authority.replayLimiter;
  meter.all += share * replayBudgetOf(world);
  if (kind === 'edits') meter.needed += share * replayBudgetOf(world);
}

/** Keeps saves from ending until the result is called, as on a slow disk. */
function holdSaves({ journal }: SimulatedRoom): () => void {
  const save = journal.save.bind(journal);
  let release = (): void => undefined;
  const released = new Promise<void>((resolve) => (release = resolve));
  journal.save = (snapshot) => released.then(() => save(snapshot));
  return release;
}

async function store(room: SimulatedRoom, player: SimulatedPlayer, command: Command): Promise<void> {
  const receipt = player.edit(command);
  await room.until(() => receipt.status !== 'waiting');
  expect(receipt.status).toBe('stored');
}

/** What players have built, and can undo. Sand moves with the water, so it is left out. */
function building({ voxels, palette, fixtures, history }: Simulation): unknown {
  const { strokes, piles, placers } = history.stored();
  return [voxels.hashes.all(), palette.entries, [...fixtures], hashWords(pack([strokes, piles, placers]))];
}

function savedSeq({ journal }: SimulatedRoom): number {
  return journal.load().snapshot.seq;
}

/** A flood that is about to hit a fence, beside a gate that a timer moves. */
function fenceAndGate(): Simulation {
  return scene(
    [32, 16, 16],
    { tool: 'add', shape: box([12, 0, 0], [12, 5, 15]), color: '#864', kind: 'wood' },
    flood([0, 0, 0], [8, 11, 15]),
    place('gate', {
      kind: 'gate',
      box: [
        [24, 0, 0],
        [24, 5, 3],
      ],
      height: 0,
      layersPerSecond: 3,
      rule: { follows: 'timer', shut: 60, open: 60 },
    }),
    configure({ erosion: 8, edges: 'wall' }),
  );
}

test('a step counts by its awake tiles, and an edit by what it writes', () => {
  const workOf = (world: Simulation, command?: Command): number => {
    const meter = new WorkMeter(world);
    if (command) applyCommand(world, command);
    if (command) meter.noteCommand(command);
    else meter.noteStep();
    return meter.all;
  };
  const [asleep, small, large] = [
    scene([128, 16, 64]),
    scene([64, 16, 64], RAIN),
    scene([128, 16, 64], RAIN),
  ];
  asleep.step(2);
  expect(workOf(large) - workOf(asleep)).toBe(2 * (workOf(small) - workOf(asleep)));
  expect(workOf(small)).toBeGreaterThan(workOf(asleep));
  const floors = [2, 4, 6, 8, 10].map((y) => add([0, y, 0], [15, y, 15]));
  const slab = add([0, 14, 0], [15, 14, 15]);
  expect(workOf(scene([16, 16, 16], ...floors), slab)).toBeGreaterThan(
    1.5 * workOf(scene([16, 16, 16]), slab),
  );
});

describe('a log with more steps than the budget', () => {
  async function playFlood(): Promise<{ room: SimulatedRoom; ada: SimulatedPlayer; first: StoredSnapshot }> {
    const room = new SimulatedRoom(fenceAndGate());
    const first = room.journal.load().snapshot;
    const ada = await room.join('ada');
    await store(room, ada, add([20, 0, 10], [21, 3, 11]));
    await room.until(() => room.journal.checkpoints.length > 0 && entryAt(room.world, [24, 1, 0]) !== null);
    return { room, ada, first };
  }

  async function editAfterLongFlood(room: SimulatedRoom, ada: SimulatedPlayer): Promise<void> {
    holdSaves(room);
    await room.tick(12);
    addWork(room, 'steps', 1);
    // What a fill reaches depends on what the flood has left of the fence.
    await store(room, ada, configure({ speed: 0 }));
    await store(room, ada, { tool: 'fill', at: [20, 0, 10], color: '#f00' });
    await store(room, ada, { tool: 'raise', at: [12, 6, 8], radius: 4, amount: 2 });
    await store(room, ada, { tool: 'undo' });
    await store(room, ada, { tool: 'smooth', at: [12, 3, 4], radius: 4, amount: 2 });
  }

  test('is replayed without them, and keeps its edits, its damage and its gates', async () => {
    const { room, ada } = await playFlood();
    await editAfterLongFlood(room, ada);
    const live = room.world;
    const { snapshot, log } = room.journal.load();
    room.crash();
    expect([room.world.tick, imbalance(room.world)]).toEqual([0, 0]);
    expect(building(room.world)).toEqual(building(live));
    expect(room.world.suspects).toEqual(live.suspects);

    for (const tool of ['break', 'moveGates']) {
      const lacking = log.map((entry) => ({
        ...entry,
        effects: entry.effects?.filter(([, command]) => command.tool !== tool),
      }));
      expect(building(recover({ snapshot, log: lacking }).timeline.world), tool).not.toEqual(building(live));
    }
  });

  test('comes out the same for every reader, also after more play and a second crash', async () => {
    const { room, ada } = await playFlood();
    await editAfterLongFlood(room, ada);
    room.crash();
    expect(sharedState(recover(room.journal.load()).timeline.world)).toEqual(sharedState(room.world));
    ada.connect();
    await store(room, ada, configure({ speed: 1 }));
    await editAfterLongFlood(room, ada);
    const live = room.world;
    room.crash();
    expect(building(room.world)).toEqual(building(live));
  });

  test('keeps as much from the snapshot before, though the world was closed at the newest', async () => {
    const { room, ada, first } = await playFlood();
    await room.authority.save();
    room.crash();
    ada.connect();
    await editAfterLongFlood(room, ada);
    for (const copy of [room.journal.load(), { snapshot: first, log: room.journal.history }])
      expect(building(recover(copy).timeline.world)).toEqual(building(room.world));
  });

  test('keeps what every tool did, in a world whose sand moves', async () => {
    const random = seededRandom(2);
    const room = new SimulatedRoom(randomSandyWorld(2, [20, 16, 16]));
    const ada = await room.join('ada');
    holdSaves(room);
    addWork(room, 'steps', 1);
    for (const untried = new Set<string>(RANDOM_TOOLS); untried.size > 0;) {
      const command = randomCommand(random, room.world, ada.identity.player);
      await store(room, ada, command);
      untried.delete(command.tool);
    }
    await store(room, ada, configure({ speed: 0 }));
    const live = room.world;
    room.crash();
    expect(room.world.tick).toBeLessThan(live.tick);
    expect([building(room.world), imbalance(room.world)]).toEqual([building(live), 0]);
  });

  test('is replayed in full if its entries are of format 1', async () => {
    const { room, ada } = await playFlood();
    await editAfterLongFlood(room, ada);
    const { snapshot, log } = room.journal.load();
    const old = log.map(({ seq, tick, edits }) => ({ seq, tick, edits }));
    expect(sharedState(recover({ snapshot, log: old }).timeline.world)).toEqual(sharedState(room.world));
  });
});

describe('an early save', () => {
  test('follows many steps only once an edit is logged after them', async () => {
    const room = new SimulatedRoom(scene([16, 16, 16], RAIN));
    const ada = await room.join('ada');
    await store(room, ada, add([0, 0, 0]));
    addWork(room, 'steps', 0.6);
    await room.tick(5);
    expect(savedSeq(room)).toBe(0);
    await store(room, ada, add([1, 0, 0]));
    await room.until(() => savedSeq(room) > 0, 5);
    const seq = savedSeq(room);
    await store(room, ada, add([2, 0, 0]));
    await room.tick(5);
    expect(savedSeq(room)).toBe(seq);
  });

  test('holds up large edits first, then small ones, and never the water', async () => {
    const room = new SimulatedRoom(scene([64, 32, 64], RAIN));
    const [ada, bob] = [await room.join('ada'), await room.join('bob')];
    const release = holdSaves(room);
    addWork(room, 'edits', 0.8);
    await store(room, ada, add([0, 0, 0]));
    const large = bob.edit({ tool: 'fill', at: [0, 0, 0], color: '#f00' });
    await store(room, ada, add([1, 0, 0]));
    addWork(room, 'edits', 0.2);
    const [small, { tick }] = [ada.edit(add([2, 0, 0])), room.world];
    await room.tick(10);
    expect([large.status, small.status, room.world.tick]).toEqual(['waiting', 'waiting', tick + 10]);
    release();
    await room.drain();
    expect([large.status, small.status]).toEqual(['stored', 'stored']);
  });

  test('that fails holds up no edit, and is not tried again at once', async () => {
    const room = new SimulatedRoom(scene([16, 16, 16], RAIN));
    const ada = await room.join('ada');
    room.journal.save = () => Promise.reject(new Error('the disk is nearly full'));
    addWork(room, 'edits', 1);
    await store(room, ada, add([0, 0, 0]));
    await room.tick(10);
    expect(room.warnings).toEqual(['Could not save the world']);
  });
});

describe('a challenge', () => {
  const SET_CHALLENGE = parseCommand({
    tool: 'setChallenge',
    rules: {
      title: 'Stand',
      brief: '',
      budget: 10,
      stars: [5, 1],
      prices: { build: 1 },
      protect: [],
      release: {},
      seconds: 1,
      goals: [
        {
          kind: 'stand',
          name: 'the post',
          box: [
            [0, 0, 0],
            [1, 1, 1],
          ],
          volume: 1,
        },
      ],
    },
  });

  test('leaves out no step: an edit waits, with the water held, until they are saved', async () => {
    const room = new SimulatedRoom(scene([16, 16, 16], add([0, 0, 0]), RAIN));
    const first = room.journal.load().snapshot;
    const owner = await room.join('owner', 0, 'owner');
    const release = holdSaves(room);
    addWork(room, 'steps', 1);
    const receipt = owner.edit(SET_CHALLENGE);
    await room.tick(3);
    const { tick } = room.world;
    await room.tick(5);
    expect([receipt.status, room.world.tick]).toEqual(['waiting', tick]);
    release();
    await room.drain();

    await store(room, owner, { tool: 'release' });
    await room.until(() => room.world.challenge?.phase === 'won');
    const seq = savedSeq(room);
    addWork(room, 'steps', 1);
    await store(room, owner, { tool: 'retry' });
    expect(savedSeq(room)).toBeGreaterThan(seq);
    for (const copy of [room.journal.load(), { snapshot: first, log: room.journal.history }]) {
      const { world } = recover(copy).timeline;
      expect([sharedState(world), world.challenge?.best]).toEqual([sharedState(room.world), 0]);
    }
  });
});
