import { describe, expect, test } from 'vitest';
import { type Fixture, FIXTURE_KINDS } from '../../fixtures/fixture';
import { readWorldFile, writeWorldFile } from '../../formats/spillway/world-file';
import { LIMITS } from '../../limits';
import { pack, unpack } from '../../packing';
import { entryAt } from '../../testing/cells';
import { add, box, configure, depthsAt, flood, imbalance, place, remove, scene } from '../../testing/scenes';
import { sharedState } from '../../testing/shared-state';
import { SimulatedRoom } from '../../testing/simulated-room';
import { GATE_ENTRY, PALETTE_SIZE } from '../../voxels/palette';
import { hashOf } from '../../world/world';
import { applyCommand } from '../apply';
import type { Command } from '../command';
import { History, type StoredHistory } from '../history/history';

const [UNDO, REDO] = [{ tool: 'undo' }, { tool: 'redo' }] as const;
const [STONE, BLUE] = [0x8a8f98, 0x0000ff];
const SPRING: Fixture = { kind: 'spring', at: [2, 1, 2], rate: 5 };
const GAUGE: Fixture = { kind: 'gauge', at: [4, 1, 4], reach: 3 };
const addFixture = (fixture: Fixture): Command => ({ tool: 'addFixture', fixture });
const removeFixture = (id: string): Command => ({ tool: 'removeFixture', id });
const takeBack = (player: string): Command => ({ tool: 'takeBack', player });

function site(...start: Command[]) {
  const world = scene([16, 16, 16], ...start);
  const as =
    (player: string) =>
    (...commands: Command[]) => {
      for (const command of commands) applyCommand(world, command, { player });
      return [...world.fixtures.keys()];
    };
  return { world, ada: as('ada'), bob: as('bob') };
}

describe('a fixture that a page adds or removes', () => {
  test('is undone and redone in its turn among the voxels, and comes back as it was tuned', () => {
    const { world, ada, bob } = site();
    ada(add([0, 0, 0]), addFixture(SPRING));
    bob({ tool: 'adjust', id: 'Spring 1', changes: { rate: 9 } });
    expect([ada(UNDO), entryAt(world, [0, 0, 0])]).toEqual([[], STONE]);
    ada(REDO);
    expect([...world.fixtures]).toEqual([['Spring 1', { ...SPRING, rate: 9 }]]);
  });

  test('stays removed by another, whatever its maker undoes and redoes', () => {
    const { ada, bob } = site();
    ada(addFixture(SPRING));
    bob(removeFixture('Spring 1'));
    expect([ada(UNDO), ada(REDO), bob(UNDO), bob(REDO)]).toEqual([[], [], ['Spring 1'], []]);
  });

  test('keeps its id from new fixtures for as long as it can come back', () => {
    const { ada, bob } = site();
    ada(addFixture(SPRING), UNDO);
    expect([bob(addFixture(SPRING)), ada(REDO)]).toEqual([['Spring 2'], ['Spring 2', 'Spring 1']]);
    expect(ada(UNDO, add([0, 0, 0]), addFixture(SPRING))).toEqual(['Spring 2', 'Spring 1']);
  });

  test('never replaces one that a script has since placed under its id', () => {
    const { world, ada, bob } = site();
    ada(addFixture(SPRING), removeFixture('Spring 1'));
    bob(place('Spring 1', GAUGE));
    ada(UNDO, UNDO);
    expect([...world.fixtures.values()]).toEqual([GAUGE]);
  });

  test('does not come back past the limit of its kind, unless as many leave', () => {
    const { ada, bob } = site(place('Mine', GAUGE));
    bob(
      removeFixture('Mine'),
      ...Array(FIXTURE_KINDS.gauge.limit).fill(addFixture(GAUGE)),
      removeFixture('Gauge 1'),
    );
    ada(addFixture(GAUGE));
    expect(() => bob(UNDO)).toThrow('at most 16 gauges');
    expect(ada(takeBack('bob'))).toEqual(['Gauge 17', 'Mine']);
  });

  test('is forgotten with its strokes, and counts toward the history’s memory until then', () => {
    const { world, ada } = site(place('Mine', GAUGE));
    Object.assign(world, { history: new History({ ...LIMITS.undo, strokesPerPlayer: 1, pastBytes: 0 }) });
    world.step(30 * 100);
    ada(removeFixture('Mine'));
    expect(world.history.bytes).toBeGreaterThan(512 + 100 * 4);
    ada(add([0, 0, 0]));
    expect(world.history.stored().fixtures).toEqual([]);
  });

  test('comes back for everybody with its curves when the owner takes back its removal, after a crash too', async () => {
    const room = new SimulatedRoom(scene([16, 16, 16], place('Well', SPRING), place('Weir', GAUGE)));
    const [owner, bob] = [await room.join('owner', 0, 'owner'), await room.join('bob')];
    await room.tick(100);
    owner.edit(configure({ speed: 0 }));
    await room.drain();
    const curves = structuredClone(room.world.states.of('gauge').get('Weir'));
    expect(curves.recent).toHaveLength(3);
    for (const command of [removeFixture('Weir'), addFixture(SPRING)]) bob.edit(command);
    await room.drain();
    await room.authority.save();
    room.crash();
    for (const player of room.players) player.connect();
    owner.edit(takeBack('player-bob'));
    await room.drain();
    expect([[...bob.world.fixtures.keys()], bob.world.states.of('gauge').get('Weir')]).toEqual([
      ['Well', 'Weir'],
      curves,
    ]);
    expect(sharedState(owner.world)).toEqual(sharedState(room.world));
  });

  test('gets an id of its own when two players add one while cut off', async () => {
    const room = new SimulatedRoom(scene([16, 16, 16]));
    const players = [await room.join('ada'), await room.join('bob')];
    for (const player of players) player.drop();
    for (const player of players) player.edit(addFixture(SPRING));
    for (const player of players) player.connect();
    await room.drain();
    expect([[...room.world.fixtures.keys()], room.strays()]).toEqual([['Spring 1', 'Spring 2'], []]);
  });
});

describe('a page’s gate in a rounded channel', () => {
  const GROUND = add([0, 0, 0], [15, 5, 15]);
  const CHANNEL: Command = {
    tool: 'remove',
    shape: {
      line: [
        [8, 5, -4],
        [8, 5, 20],
      ],
      radius: 4,
    },
  };
  const GATE: Fixture = {
    kind: 'gate',
    box: [
      [4, 1, 8],
      [12, 5, 8],
    ],
    height: 5,
  };
  const open = (id = 'Gate 1', height = 0): Command => ({ tool: 'setGate', id, height });
  const voxelsOf = ({ voxels }) => voxels.hashes.all();
  const withChannel = voxelsOf(scene([16, 16, 16], GROUND, CHANNEL));

  test('holds the water back until it is opened, and keeps every drop', () => {
    const { world, ada } = site(GROUND, CHANNEL);
    ada(addFixture(GATE), flood([0, 0, 0], [15, 4, 7]));
    world.step(60);
    expect(depthsAt(world, 8, 10)).toEqual([0]);
    ada(open());
    world.step(60);
    expect(depthsAt(world, 8, 10)[0]).toBeGreaterThan(0.5);
    ada(open('Gate 1', 5));
    expect([imbalance(world), world.ledger.taken]).toEqual([0, 0]);
  });

  test.each([
    ['opened', open()],
    ['removed', removeFixture('Gate 1')],
    ['dismantled by a script', { tool: 'dismantle', id: 'Gate 1' } as const],
    ['undone', UNDO],
    ['taken back', takeBack('bob')],
  ])('leaves the banks as they were when it is %s', (_, command) => {
    const { world, ada, bob } = site(GROUND);
    ada(CHANNEL);
    bob(addFixture(GATE), open('Gate 1', 2), open('Gate 1', 5));
    expect([entryAt(world, [8, 3, 8]), entryAt(world, [4, 1, 8])]).toEqual([GATE_ENTRY, STONE]);
    bob(command);
    expect(voxelsOf(world)).toEqual(withChannel);
    // Nor is there a slot where it stood, once the channel itself is undone.
    ada(UNDO);
    expect(voxelsOf(world)).toEqual(voxelsOf(scene([16, 16, 16], GROUND)));
  });

  test('is passed over by paint and by digging, fills a dug bank, and leaves what is built in it', () => {
    const { world, ada, bob } = site(GROUND, CHANNEL);
    const cells = () => [4, 7, 8, 9].map((x) => entryAt(world, [x, 3, 8]));
    ada(addFixture(GATE));
    bob({ tool: 'paint', shape: box([7, 3, 8]), color: '#00f' }, remove([8, 3, 8]), remove([4, 3, 8]));
    bob({ tool: 'add', shape: box([9, 3, 8]), color: '#00f' });
    expect(cells()).toEqual([GATE_ENTRY, GATE_ENTRY, GATE_ENTRY, BLUE]);
    ada(open());
    expect(cells()).toEqual([null, null, null, BLUE]);
    bob(UNDO, UNDO);
    expect(cells()).toEqual([STONE, null, null, null]);
  });

  test('a script’s gate spares what was built in its gap once a page works it, and its removal is undone', () => {
    const { world, ada, bob } = site(GROUND, CHANNEL, place('Old', { ...GATE, height: 2 }));
    const cells = () => [1, 3, 4].map((y) => entryAt(world, [8, y, 8]));
    bob(add([8, 4, 8]));
    ada(removeFixture('Old'));
    expect(cells()).toEqual([null, null, STONE]);
    ada(UNDO);
    expect(cells()).toEqual([GATE_ENTRY, null, STONE]);
    ada(open('Old', 5), open('Old'));
    expect(cells()).toEqual([null, null, STONE]);
  });

  test('spares its banks when the palette is full, and the nearest colour is theirs', () => {
    const { world, ada } = site(GROUND, CHANNEL);
    while (world.palette.entries.length < PALETTE_SIZE)
      world.palette.entries.push(0xffff00 + world.palette.entries.length);
    ada(addFixture(GATE));
    expect(entryAt(world, [8, 3, 8])).not.toBeNull();
    ada(open());
    expect(voxelsOf(world)).toEqual(withChannel);
  });

  test('is still fitted in a .spillway file, and in a history that was stored', () => {
    const { world, ada } = site(GROUND, CHANNEL);
    ada(addFixture(GATE));
    const copy = readWorldFile(writeWorldFile(world));
    expect(hashOf(copy)).toBe(hashOf(world));
    copy.history.load(unpack(pack(world.history.stored())) as StoredHistory);
    applyCommand(copy, UNDO, { player: 'ada' });
    expect(voxelsOf(copy)).toEqual(withChannel);
  });
});
