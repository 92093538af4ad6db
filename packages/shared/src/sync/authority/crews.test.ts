import { expect, test } from 'vitest';
import { generateChallenge } from '../../challenges/levels/levels';
import { readWorldFile, writeWorldFile } from '../../formats/spillway/world-file';
import type { Helm } from '../../fixtures/helm';
import { LIMITS } from '../../limits';
import { flood, place, scene } from '../../testing/scenes';
import { type SimulatedPlayer, SimulatedRoom } from '../../testing/simulated-room';
import { recover } from '../log/recovery';
import { DEFAULT_RULES } from '../protocol/access';
import { ToServer } from '../protocol/protocol';

const harbour = () =>
  new SimulatedRoom(
    scene([32, 16, 32], flood([0, 0, 0], [31, 1, 31]), place('Boat', { kind: 'boat', at: [16, 2, 8] })),
  );

const board = ({ replica }: SimulatedPlayer, boat: string | null = 'Boat') =>
  replica.send([ToServer.Board, boat]);
const steer = ({ replica }: SimulatedPlayer, ...helm: Helm) => replica.send([ToServer.Steer, ...helm]);
const boatIn = ({ world }: Pick<SimulatedRoom, 'world'>) => world.states.of('boat').get('Boat')!;
const helmIn = (place: Pick<SimulatedRoom, 'world'>) => boatIn(place).drive?.helm ?? null;

/** Ada steers at full throttle, with Ben as her passenger. */
async function underWay() {
  const room = harbour();
  const [ada, ben] = [await room.join('Ada'), await room.join('Ben')];
  for (const player of [ada, ben]) board(player);
  steer(ada, 4, 1);
  await room.tick(12);
  return { room, ada, ben };
}

test('the first aboard steers, a passenger cannot, and all see the crew and the helm', async () => {
  const { room, ben } = await underWay();
  steer(ben, -4, -4);
  const late = await room.join('Cleo', 0, 'view');
  await room.tick(12);
  expect([helmIn(room), helmIn(ben), helmIn(late)]).toEqual(Array(3).fill([4, 1]));
  expect([ben.crews, late.crews]).toEqual(Array(2).fill([['Boat', 0, [0, 1]]]));
  expect(boatIn(ben).position[2]).toBeGreaterThan(8.8);
  await room.drain();
  expect([room.strays(), ben.refusals]).toEqual([[], []]);
});

test.each<[string, (ada: SimulatedPlayer) => void, number[]]>([
  ['gets off', (ada) => board(ada, null), [1]],
  ['leaves', (ada) => ada.drop(), [1]],
  ['hands it over', (ada) => board(ada), [1, 0]],
])('the helm passes on, with the motor off, when its holder %s', async (_, act, seats) => {
  const { room, ada, ben } = await underWay();
  act(ada);
  await room.tick(6);
  expect([helmIn(room), ben.crews]).toEqual([null, [['Boat', 1, seats]]]);
  steer(ben, -2, 0);
  await room.until(() => helmIn(room)?.[0] === -2, 6);
});

test('the motor stops when a connection goes silent, and when the disk is full', async () => {
  const { room, ada } = await underWay();
  ada.drop(false);
  room.journal.failing = true;
  await room.tick(30 * LIMITS.crew.orderSeconds);
  expect(helmIn(room)).toEqual([0, 0]);
});

test('a replay takes a boat the same way, and a restart then stops its motor', async () => {
  const { room, ada } = await underWay();
  await room.authority.save();
  for (const rudder of [4, -3, 2]) {
    steer(ada, 3, rudder);
    await room.tick(10);
  }
  const { world } = recover(room.journal.load()).timeline;
  world.step(room.world.tick - world.tick);
  expect(boatIn({ world })).toEqual(boatIn(room));

  room.crash();
  expect(helmIn(room)).toEqual([3, 2]);
  await room.tick();
  expect(helmIn(room)).toBeNull();
  await room.until(() => room.world.isAtRest());
});

test('a file of a world does not keep its boat under way', async () => {
  const { room } = await underWay();
  expect(Object.keys(boatIn({ world: readWorldFile(writeWorldFile(room.world)) }))).not.toContain('drive');
});

test('a viewer is only ever a passenger, and a freeze gives the helm to the owner', async () => {
  const room = harbour();
  const players = [
    await room.join('Vi', 0, 'view'),
    await room.join('Ed'),
    await room.join('Olga', 0, 'owner'),
  ];
  board(players[0]);
  steer(players[0], 4, 0);
  await room.tick(6);
  expect([helmIn(room), players[0].crews]).toEqual([null, [['Boat', -1, [0]]]]);
  for (const player of players.slice(1)) board(player);
  steer(players[1], 4, 0);
  await room.until(() => helmIn(room) !== null, 6);
  room.setAccess({ rules: { ...DEFAULT_RULES, frozen: true } });
  steer(players[1], 4, 0);
  await room.tick(6);
  expect([helmIn(room), players[0].crews]).toEqual([null, [['Boat', 2, [0, 1, 2]]]]);
});

test('in a challenge even the owner is a passenger', async () => {
  const room = new SimulatedRoom(generateChallenge('locks'));
  const owner = await room.join('Olga', 0, 'owner');
  board(owner);
  owner.edit({ tool: 'release' });
  await room.until(() => room.world.tick > 0);
  steer(owner, 4, 0);
  await room.tick(6);
  expect([boatIn(room).drive, owner.crews]).toEqual([undefined, [['Boat', -1, [0]]]]);
});

test('a new course takes over from the helm, and removing the boat puts its crew off', async () => {
  const { room, ben } = await underWay();
  ben.edit({ tool: 'adjust', id: 'Boat', changes: { course: 'east' } });
  await room.until(() => helmIn(room) === null, 9);
  ben.edit({ tool: 'removeFixture', id: 'Boat' });
  await room.until(() => ben.crews.length === 0, 9);
  ben.edit({ tool: 'undo' });
  await room.drain();
  expect(helmIn(room)).toBeNull();
});

test('a missing boat, a full one and a bad order are refused, and orders reach the log at a bounded rate', async () => {
  const { room, ada, ben } = await underWay();
  const others = Array.from({ length: LIMITS.crew.size - 1 }, (_, i) => room.admit(`Guest ${i}`));
  for (const player of others) board(player);
  board(ben, 'Ark');
  steer(ben, 5, 0);
  const logged = room.journal.history.length;
  for (let tick = 0; tick < 30; tick++) {
    steer(ada, 4, (tick % 7) - 3);
    await room.tick();
  }
  expect(room.journal.history.length - logged).toBeLessThanOrEqual(LIMITS.crew.changesPerSecond);
  expect(others.flatMap(({ refusals }) => refusals)).toEqual(['That boat is full. It takes 6 players.']);
  expect(ben.refusals).toEqual([
    expect.stringMatching(/no boat called "Ark"/),
    expect.stringMatching(/^Bad message/),
  ]);
});

test('in a still world, a player who keeps up misses no drop while rosters and crews change at their full rate', async () => {
  const room = harbour();
  const watcher = await room.join('Watcher');
  const busy = Array.from({ length: 5 }, (_, i) => room.admit(`Guest ${i}`));
  const turns = 200;
  for (let turn = 0; turn < turns; turn++) {
    const player = busy[turn % busy.length];
    board(player);
    player.replica.send([ToServer.Rename, `Name ${turn}`, 0]);
    player.replica.send([ToServer.Drop, ['dye', 0, 1, [[8, 8, 8]]]]);
    await room.tick(3);
  }
  await room.tick(12);
  expect([watcher.drops.length, busy.flatMap(({ refusals }) => refusals)]).toEqual([turns, []]);
});
