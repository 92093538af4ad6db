import { expect, test, vi } from 'vitest';
import { LIMITS } from '../../limits';
import { pack, unpack } from '../../packing';
import { add, flood, scene } from '../../testing/scenes';
import { type SimulatedPlayer, SimulatedRoom } from '../../testing/simulated-room';
import type { Role } from '../protocol/access';
import { packCommand } from '../protocol/packed';
import { type ClientMessage, type ServerMessage, ToClient, ToServer } from '../protocol/protocol';
import { UPDATE_WINDOW } from './seat-updates';

/** Seats players who keep no world, and answer nothing. */
function extras(room: SimulatedRoom, count: number, role: Role = 'edit') {
  return Array.from({ length: count }, (_, i) => {
    const name = `${role} ${i}`;
    const inbox: Uint8Array[] = [];
    const seat = room.authority.join(
      { player: name, sender: name, name, role, secret: role },
      { send: (bytes) => inbox.push(bytes), close: () => expect.fail('A seat was closed.') },
    );
    return { seat, inbox, send: (message: ClientMessage) => seat.receive(pack(message)) };
  });
}

const ofType = (type: number, inbox: Uint8Array[]) =>
  inbox.map((bytes) => unpack(bytes) as ServerMessage).filter((message) => message[0] === type);

const namesOf = ({ roster }: SimulatedPlayer) => roster.map(({ seat, name }) => `${seat} ${name}`);

test('after the first roster only changes are sent, and a seat that is taken again goes last', async () => {
  const room = new SimulatedRoom(scene([16, 16, 16]));
  const [ada, bob] = [await room.join('ada'), await room.join('bob')];
  const [witness] = extras(room, 1);
  await room.tick(3);
  witness.inbox.length = 0;
  ada.drop();
  const cy = room.admit('cy');
  await room.tick(3);
  expect(ofType(ToClient.Players, witness.inbox)).toMatchObject([[ToClient.Players, [{ name: 'cy' }], [0]]]);
  for (const player of [bob, cy]) expect(namesOf(player)).toEqual(['1 bob', '2 edit 0', '0 cy']);
});

test('the water asks for helper threads once the room is crowded', async () => {
  const room = new SimulatedRoom(scene([16, 16, 16]));
  const askForHelp = vi.spyOn(room.authority.world.water, 'askForHelp');
  extras(room, LIMITS.crowd);
  await room.tick(2);
  expect(askForHelp).not.toHaveBeenCalled();
  extras(room, 1, 'view');
  await room.tick(1);
  expect(askForHelp).toHaveBeenCalled();
});

test('a page that froze and missed changes is sent the whole roster, without those who left', async () => {
  const room = new SimulatedRoom(scene([16, 16, 16]));
  const [ada, bob] = [await room.join('ada'), await room.join('bob')];
  const others = extras(room, 20);
  await room.tick(3);
  ada.frozen = true;
  for (let i = 0; i < UPDATE_WINDOW; i++) others[i % others.length].send([ToServer.Ping, [1, 1, 1]]);
  await room.tick(3);
  for (const { seat } of others) room.authority.leave(seat);
  await room.tick(3);
  bob.replica.send([ToServer.Rename, 'Bo', 0]);
  await room.tick(6);
  ada.frozen = false;
  await room.tick(2);
  expect(namesOf(ada)).toEqual(['0 ada', '1 Bo']);
});

test('in a crowd an onlooker is written to in every third tick, and a sculptor in each', async () => {
  const room = new SimulatedRoom(scene([16, 16, 16], flood([0, 0, 0], [5, 9, 15])));
  const [onlooker, sculptor] = [await room.join('onlooker'), await room.join('sculptor')];
  const writesTo = async (player: SimulatedPlayer) => {
    let writes = 0;
    for (let i = 0; i < 12; i++) {
      const { bytes } = player.replica.stats;
      await room.tick();
      if (player.replica.stats.bytes > bytes) writes++;
    }
    return writes;
  };
  extras(room, LIMITS.crowd - 2);
  expect(await writesTo(onlooker)).toBe(12);
  extras(room, 1, 'view');
  await room.tick(3);
  expect(await writesTo(onlooker)).toBe(4);

  const receipt = sculptor.edit(add([12, 0, 12]));
  await room.tick(2);
  expect(receipt.status).toBe('stored');
  expect(await writesTo(sculptor)).toBe(12);
  await room.tick(60);
  expect(await writesTo(sculptor)).toBe(4);
  for (const { replica } of [onlooker, sculptor]) {
    expect(replica.verified.tick).toBeGreaterThan(60);
    expect(replica.stats.snapshots).toEqual({ join: 1, repair: 0, skip: 0, watch: 0 });
  }
});

test('a tick does not wait for the writes to onlookers, and the next edits are stored meanwhile', async () => {
  const room = new SimulatedRoom(scene([16, 16, 16]));
  const [sculptor, ...onlookers] = extras(room, LIMITS.crowd + 1);
  await room.tick(15);
  for (const { send, inbox } of [sculptor, ...onlookers]) {
    send([ToServer.More]);
    inbox.length = 0;
  }
  const edit = (counter: number) =>
    sculptor.send([ToServer.Edit, counter, 1, packCommand(add([counter, 1, 1]))]);
  const framesOf = (seats: typeof onlookers) =>
    seats.flatMap(({ inbox }) => ofType(ToClient.Frame, inbox)).length;
  // A tick runs two turns, and then the task that is held back here.
  const [{ run }, held] = [room, [] as (() => void)[]];
  let tasks = 0;
  room.run = (task) =>
    ++tasks === 3 ? new Promise<void>((go) => held.push(go)).then(() => run(task)) : run(task);

  edit(1);
  await room.authority.tick();
  expect([framesOf([sculptor]), framesOf(onlookers)]).toEqual([1, 0]);
  edit(2);
  const nextTick = room.authority.tick();
  await expect.poll(() => room.journal.history).toHaveLength(2);
  expect([framesOf([sculptor]), framesOf(onlookers)]).toEqual([1, 0]);
  held[0]();
  await nextTick;
  // The first third of the onlookers got one frame, and the second third both.
  expect([framesOf([sculptor]), framesOf(onlookers)]).toEqual([2, 43 + 2 * 43]);
});

test("a crowd's chat has a limit of its own, which does not bind an owner", () => {
  const room = new SimulatedRoom(scene([16, 16, 16]));
  const crowd = extras(room, LIMITS.fullRatePlayers + 1);
  const [owner] = extras(room, 1, 'owner');
  for (const { send } of [...crowd, owner])
    for (let i = 0; i < LIMITS.linesPerTenSeconds; i++) send([ToServer.Say, 'Hello']);
  const refused = [...crowd, owner].filter(({ inbox }) => ofType(ToClient.Refused, inbox).length > 0);
  expect(refused.map(({ seat }) => seat.number)).toEqual([LIMITS.fullRatePlayers]);
  expect(ofType(ToClient.Refused, refused[0].inbox)[0][2]).toMatch(
    /everybody together is 320 in ten seconds/,
  );
});

test('many senders share the edits of a frame evenly, and the rest wait', async () => {
  const room = new SimulatedRoom(scene([16, 16, 16]));
  const senders = extras(room, LIMITS.editsPerFrame / 8);
  for (const { send } of senders)
    for (let counter = 1; counter <= 11; counter++)
      send([ToServer.Edit, counter, 1, packCommand(add([1, 1, 1]))]);
  await room.tick();
  expect(senders.map(({ seat }) => seat.waiting.length)).toEqual(senders.map(() => 3));
});

test('newcomers to a crowd start from one snapshot, which comes before any pose or roster', async () => {
  const room = new SimulatedRoom(scene([16, 16, 16], flood([0, 0, 0], [5, 9, 15])));
  extras(room, LIMITS.crowd)[0].send([ToServer.Cursor, [0, 0, 1, 1, 1, 4]]);
  const [early] = extras(room, 1, 'view');
  await room.tick(6);
  const [late] = extras(room, 1, 'owner');
  await room.tick(12);
  for (const { inbox } of [early, late]) {
    expect(ofType(ToClient.Snapshot, inbox)).toMatchObject([[ToClient.Snapshot, { header: { tick: 15 } }]]);
    const types = inbox.map((bytes) => bytes[1]);
    for (const type of [ToClient.Presence, ToClient.Players])
      expect(types.indexOf(type)).toBeGreaterThan(types.indexOf(ToClient.Snapshot));
  }
});
