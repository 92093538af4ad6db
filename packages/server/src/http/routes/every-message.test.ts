import { once } from 'node:events';
import { Protocol } from '@colyseus/core';
import type { ChallengeCommand } from '@spillway/shared/challenges/challenge';
import type { Command } from '@spillway/shared/edits/command';
import { setDown } from '@spillway/shared/edits/commands/picking-up';
import { stampCommands } from '@spillway/shared/edits/commands/stamp';
import { pack } from '@spillway/shared/packing';
import { packPose, type PresenceRecord, recordsOf } from '@spillway/shared/sync/poses/records';
import { type OwnerRules, type Role } from '@spillway/shared/sync/protocol/access';
import { packCommand, packCursor } from '@spillway/shared/sync/protocol/packed';
import {
  CHANNEL,
  type ClientMessage,
  type ServerMessage,
  ToClient,
  ToServer,
} from '@spillway/shared/sync/protocol/protocol';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { RANDOM_TOOLS } from '@spillway/shared/testing/random-commands';
import { UPRIGHT } from '@spillway/shared/voxels/model';
import { deflateSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { SMALL_WORLD, until } from '../../testing/fixtures';
import { joinRaw, type RawClient, requestSeat, reserveSeat, takeSeat } from '../../testing/raw-client';
import { type TestApi, testApi } from '../../testing/test-api';
import { publicIdOf } from './join';

/** Who may send a message: anybody with a seat, or only those who have that kind of permission. */
type Kind = 'seat' | 'ping' | 'chat' | 'build' | 'water' | 'moderate';

const SUBJECT = { player: 'the-subject', name: 'Subject' };
const WITNESS = { player: 'the-witness', name: 'Witness' };
const shape = { sphere: [8, 4, 8], radius: 3 } as const;
const ground = { at: [3, 1, 3], radius: 2, amount: 1 } as const;
const [STAMP] = stampCommands(
  { size: [1, 1, 1], cells: Uint8Array.of(1), palette: [0x123456] },
  [12, 9, 12],
  generateWorld(SMALL_WORLD).grid,
);

/** This move takes no voxel, so it is valid in any world. */
const MOVE = setDown(generateWorld(SMALL_WORLD), {
  ...{ tool: 'move', at: STAMP.at, to: STAMP.at, size: STAMP.size },
  ...{ mask: deflateSync(Uint8Array.of(0)), orientation: UPRIGHT },
}).command;

/** Every command of free play, in an order in which the world accepts them all. `challenge.test.ts` has the rest. */
const COMMANDS: Record<
  Exclude<Command['tool'], 'break' | 'moveGates' | ChallengeCommand['tool']>,
  [Kind, Command]
> = {
  add: ['build', { tool: 'add', shape, color: '#c33' }],
  paint: ['build', { tool: 'paint', shape, color: '#3c3' }],
  fill: ['build', { tool: 'fill', at: shape.sphere, color: '#33c' }],
  recolor: ['build', { tool: 'recolor', voxel: 1, color: '#cc3' }],
  remove: ['build', { tool: 'remove', shape }],
  undo: ['build', { tool: 'undo' }],
  redo: ['build', { tool: 'redo' }],
  raise: ['build', { tool: 'raise', ...ground }],
  smooth: ['build', { tool: 'smooth', ...ground }],
  flatten: ['build', { tool: 'flatten', ...ground }],
  lower: ['build', { tool: 'lower', ...ground }],
  stamp: ['build', STAMP],
  move: ['build', MOVE],
  path: [
    'build',
    {
      tool: 'path',
      form: 'pipe',
      points: [
        [1, 9, 14],
        [5, 9, 14],
      ],
      width: 1,
      height: 1,
      color: '#888',
    },
  ],
  replaceColor: ['build', { tool: 'replaceColor', from: 0x33cc33, color: '#333' }],
  cancel: ['build', { tool: 'cancel' }],
  pour: ['build', { tool: 'pour', shape }],
  flood: ['build', { tool: 'flood', shape }],
  drain: ['build', { tool: 'drain', shape }],
  rain: ['build', { tool: 'rain', at: [8, 0, 8], radius: 3, depth: 0.5 }],
  sand: ['build', { tool: 'sand', at: [8, 0, 8], radius: 3, amount: 0.5 }],
  shapeSand: ['build', { tool: 'shapeSand', at: [8, 0, 8], radius: 3, how: 'raise', amount: 1, level: 0 }],
  sandTower: ['build', { tool: 'sandTower', at: [8, 0, 8], radius: 1, level: 9 }],
  place: ['build', { tool: 'place', id: 'a', fixture: { kind: 'spring', at: [1, 5, 1], rate: 1 } }],
  adjust: ['build', { tool: 'adjust', id: 'a', changes: { rate: 2 } }],
  dismantle: ['build', { tool: 'dismantle', id: 'a' }],
  addFixture: [
    'build',
    {
      tool: 'addFixture',
      fixture: {
        kind: 'gate',
        box: [
          [1, 5, 1],
          [1, 5, 1],
        ],
        height: 1,
      },
    },
  ],
  setGate: ['build', { tool: 'setGate', id: 'Gate 1', height: 0 }],
  removeFixture: ['build', { tool: 'removeFixture', id: 'Gate 1' }],
  configure: ['water', { tool: 'configure', settings: { speed: 0 } }],
  storm: ['water', { tool: 'storm', rain: 1, ticks: 1 }],
  step: ['water', { tool: 'step', count: 1 }],
  dry: ['water', { tool: 'dry' }],
  screed: ['water', { tool: 'screed', slope: 0.02 }],
  takeBack: ['moderate', { tool: 'takeBack', player: publicIdOf(WITNESS.player) }],
};

interface Probe {
  kind: Kind;
  message: ClientMessage;
  /**
   * Picks out what the witness or the sender receives because of the message. Probes with neither only pace the
   * stream.
   */
  shown?: (message: ServerMessage) => boolean;
  answered?: (message: ServerMessage) => boolean;
}

const isSnapshot = (reason: string) => (message: ServerMessage) =>
  message[0] === ToClient.Snapshot && message[1].reason === reason;

const hasRecord = (isWanted: (record: PresenceRecord) => unknown) => (message: ServerMessage) =>
  message[0] === ToClient.Presence && [...recordsOf(message[1], () => [])].some(isWanted);

const POSE = { stance: 'standing', position: [4, 4, 4], heading: 0, pitch: 0 } as const;

const MESSAGES: Record<Exclude<keyof typeof ToServer, 'Edit'>, Probe> = {
  Ack: { kind: 'seat', message: [ToServer.Ack, 0] },
  More: { kind: 'seat', message: [ToServer.More] },
  Focus: { kind: 'seat', message: [ToServer.Focus, 1, 1] },
  RepairRequest: {
    kind: 'seat',
    message: [ToServer.RepairRequest, 0, [], []],
    answered: isSnapshot('repair'),
  },
  Watch: { kind: 'seat', message: [ToServer.Watch] },
  Heartbeat: {
    kind: 'seat',
    message: [ToServer.Heartbeat],
    answered: ([type]) => type === ToClient.HeartbeatReply,
  },
  Cursor: {
    kind: 'seat',
    message: [ToServer.Cursor, packCursor({ shape, color: 1 })],
    shown: hasRecord((record) => 'cursor' in record && record.cursor),
  },
  Pose: {
    kind: 'seat',
    message: [ToServer.Pose, packPose({ pose: POSE, clockMs: 0, isResting: true, teleports: 0 })],
    shown: hasRecord((record) => 'sample' in record && record.sample),
  },
  PresenceAck: { kind: 'seat', message: [ToServer.PresenceAck] },
  Follow: { kind: 'seat', message: [ToServer.Follow, 0] },
  Gather: { kind: 'moderate', message: [ToServer.Gather], shown: ([type]) => type === ToClient.Gathered },
  Rename: {
    kind: 'seat',
    message: [ToServer.Rename, 'Renamed', 1],
    shown: (message) => message[0] === ToClient.Players && message[1].some(({ name }) => name === 'Renamed'),
  },
  Say: { kind: 'chat', message: [ToServer.Say, 'Hello'], shown: ([type]) => type === ToClient.Said },
  Ping: { kind: 'ping', message: [ToServer.Ping, [1, 1, 1]], shown: ([type]) => type === ToClient.Pinged },
  // `crews.test.ts` has who gets the helm.
  Board: { kind: 'seat', message: [ToServer.Board, null] },
  Steer: { kind: 'seat', message: [ToServer.Steer, 4, -4] },
  Drop: {
    kind: 'seat',
    message: [ToServer.Drop, ['dye', 0, 1, [[8, 8, 8]]]],
    answered: ([type]) => type === ToClient.Dropped,
  },
};

const EDITS = Object.values(COMMANDS).map(([, command], i): ClientMessage => [
  ToServer.Edit,
  i + 1,
  i + 1,
  packCommand(command),
]);
const EVERYTHING = [...Object.values(MESSAGES).map(({ message }) => message), ...EDITS];

function send({ room }: RawClient, ...messages: ClientMessage[]): void {
  for (const message of messages) room.sendBytes(CHANNEL, pack(message));
}

function countersDone({ messages }: RawClient, seat: number): number[] {
  return messages.flatMap((message) =>
    message[0] === ToClient.Frame
      ? (message[4] ?? []).flatMap((done) => (done[0] === seat ? [done[1]] : []))
      : [],
  );
}

async function seated(link: string, identity: object): Promise<RawClient> {
  const client = await joinRaw(link, identity);
  await until(() => client.messages.some(([type]) => type === ToClient.Tiles));
  return client;
}

/** A world with a witness in seat 0, who has made one edit. */
async function sceneOn(server: TestApi) {
  const { id, links } = await server.addWorld();
  const witness = await seated(server.linkOf(links.owner), WITNESS);
  send(witness, [ToServer.More], [ToServer.Edit, 1, 1, { ...STAMP, at: [14, 14, 14] }]);
  await until(() => countersDone(witness, 0).length > 0);
  return {
    links,
    witness,
    ownerAsks: async (route: string, body?: object) =>
      expect((await server.ask(route, { secret: links.owner, body })).status).toBe(200),
    /** The tools of the subject's edits in storage. */
    async stored() {
      const edits = (await server.store.copyOf(id)).log.flatMap((entry) => entry.edits);
      return edits
        .filter(({ player }) => player !== publicIdOf(WITNESS.player))
        .map(({ command }) => command.tool);
    },
    /** What the witness was shown of the subject's messages. Its own new name comes after all of them. */
    async shown() {
      send(witness, [ToServer.Rename, 'Last', 1]);
      await until(() =>
        witness.messages.some(
          (message) => message[0] === ToClient.Players && message[1].some(({ name }) => name === 'Last'),
        ),
      );
      const alreadySeen = witness.messages.length;
      send(witness, [ToServer.Heartbeat]);
      await until(() =>
        witness.messages.slice(alreadySeen).some(([type]) => type === ToClient.HeartbeatReply),
      );
      return Object.entries(MESSAGES)
        .filter(([, { shown }]) => shown && witness.messages.some(shown))
        .map(([name]) => name);
    },
  };
}

test('every message and every command has a row', () => {
  expect(['Edit', ...Object.keys(MESSAGES)].sort()).toEqual(Object.keys(ToServer).sort());
  expect(Object.keys(COMMANDS).sort()).toEqual([...new Set([...RANDOM_TOOLS, 'step', 'takeBack'])].sort());
  for (const [name, { message }] of Object.entries(MESSAGES))
    expect(message[0]).toBe(ToServer[name as keyof typeof ToServer]);
  for (const [tool, [, command]] of Object.entries(COMMANDS)) expect(command.tool).toBe(tool);
});

const LOOKING = /only for looking/;
const VIEWER = { ping: LOOKING, chat: LOOKING, build: LOOKING, water: LOOKING, moderate: LOOKING };
const EDITOR = { moderate: /Only the owner can do that/ };
const STRICT = { frozen: true, settingsLocked: true, chatOff: true };

test.each<[Role, Partial<OwnerRules>, Partial<Record<Kind, RegExp>>]>([
  ['owner', {}, {}],
  ['owner', STRICT, {}],
  ['edit', {}, EDITOR],
  ['edit', { frozen: true }, { ...EDITOR, build: /frozen/, water: /frozen/ }],
  ['edit', { settingsLocked: true }, { ...EDITOR, water: /Only the owner can change/ }],
  ['edit', { chatOff: true }, { ...EDITOR, chat: /chat off/ }],
  ['view', {}, VIEWER],
  ['view', STRICT, VIEWER],
])('the %s link under the rules %j is refused just what it should be', async (role, rules, denied) => {
  const server = await testApi();
  const scene = await sceneOn(server);
  const subject = await seated(server.linkOf(scene.links[role]), SUBJECT);
  await scene.ownerAsks('PATCH /world', rules);

  for (const [name, { kind, message, answered }] of Object.entries(MESSAGES)) {
    const before = subject.refusals.length;
    // The server answers in order, so the refusal of what is no message comes last.
    send(subject, message, [] as never);
    await until(() => subject.refusals.slice(before).some((reason) => reason.startsWith('Bad message')));
    const reason = denied[kind];
    expect(subject.refusals.slice(before, -1), name).toEqual(reason ? [expect.stringMatching(reason)] : []);
    // A repair takes half a second to start, and what a viewer may have, everybody may.
    if (answered && role === 'view') await until(() => subject.messages.some(answered));
  }

  send(subject, ...EDITS);
  const outcomes = (): (string | undefined)[] => {
    const done = countersDone(scene.witness, 1);
    return EDITS.map(([, counter]) => {
      const refusal = subject.messages.find(([type, of]) => type === ToClient.Refused && of === counter);
      return done.includes(counter as number) ? 'done' : (refusal?.[2] as string | undefined);
    });
  };
  await until(() => outcomes().every(Boolean));
  const commands = Object.entries(COMMANDS);
  expect(outcomes().map((outcome, i) => [commands[i][0], outcome])).toEqual(
    commands.map(([tool, [kind]]) => [tool, expect.stringMatching(denied[kind] ?? /^done$/)]),
  );
  expect(await scene.stored()).toEqual(commands.filter(([, [kind]]) => !denied[kind]).map(([tool]) => tool));
  expect(await scene.shown()).toEqual(
    Object.entries(MESSAGES).flatMap(([name, { kind, shown }]) => (shown && !denied[kind] ? [name] : [])),
  );
});

/** The `ws` socket inside a client of colyseus.js. */
function socketOf({ room }: RawClient): { pause(): void; resume(): void } {
  return (room.connection.transport as unknown as { ws: ReturnType<typeof socketOf> }).ws;
}

const REVOCATIONS: [how: string, role: Role, route: string, body: object | undefined, status: number][] = [
  ['whose view link is revoked', 'view', 'POST /world/links/view', undefined, 404],
  ['whose edit link is revoked', 'edit', 'POST /world/links/edit', undefined, 404],
  ['who is removed', 'edit', `PUT /world/people/${publicIdOf(SUBJECT.player)}`, { removed: true }, 403],
];

test.each(REVOCATIONS)(
  'the open socket of a player %s gets nothing more through',
  async (_, role, route, body, status) => {
    const server = await testApi();
    const scene = await sceneOn(server);
    const link = server.linkOf(scene.links[role]);
    const subject = await seated(link, SUBJECT);
    // The client does not read that it was kicked, and keeps sending.
    socketOf(subject).pause();
    await scene.ownerAsks(route, body);
    send(subject, ...EVERYTHING);
    socketOf(subject).resume();
    await subject.closed;
    expect([await scene.shown(), await scene.stored(), subject.refusals]).toEqual([[], [], []]);
    expect((await requestSeat(link, SUBJECT)).status).toBe(status);
  },
);

test.each(REVOCATIONS)('an earlier reservation of a player %s is useless', async (_, role, route, body) => {
  const server = await testApi();
  const scene = await sceneOn(server);
  const link = server.linkOf(scene.links[role]);
  const reservation = await reserveSeat(link, SUBJECT);
  await scene.ownerAsks(route, body);
  const subject = await takeSeat(link, reservation);
  send(subject, ...EVERYTHING);
  await subject.closed;
  expect([await scene.shown(), await scene.stored(), subject.messages]).toEqual([[], [], []]);
});

test("replacing the owner's link closes the sockets that came by it, and only those", async () => {
  const server = await testApi();
  const scene = await sceneOn(server);
  const editor = await seated(server.linkOf(scene.links.edit), SUBJECT);
  await scene.ownerAsks('POST /world/links/owner');
  await scene.witness.closed;
  send(editor, [ToServer.More], EDITS[0]);
  await until(() => countersDone(editor, 1).length > 0);
  expect(await scene.stored()).toEqual(['add']);
});

test.each(['none', 'used', 'made up'])(
  'a socket whose reservation is %s gets nothing, and sends nothing',
  async (kind) => {
    const server = await testApi();
    const scene = await sceneOn(server);
    const { room } = await reserveSeat(server.linkOf(scene.links.view));
    const { sessionId } = scene.witness.room;
    const query = { none: '', used: `?sessionId=${sessionId}`, 'made up': '?sessionId=abcdefghi' }[kind];
    const socket = new WebSocket(
      `${server.url.replace('http', 'ws')}/${room.processId}/${room.roomId}${query}`,
    );
    onTestFinished(() => socket.terminate());
    const codes: number[] = [];
    socket.on('message', (bytes: Buffer) => codes.push(bytes[0]));
    socket.on('open', () => {
      socket.send(Uint8Array.of(Protocol.JOIN_ROOM));
      for (const message of EVERYTHING)
        socket.send(Uint8Array.of(Protocol.ROOM_DATA_BYTES, CHANNEL, ...pack(message)));
    });
    await once(socket, 'close');
    expect(codes.filter((code) => code !== Protocol.ERROR)).toEqual([]);
    expect([await scene.shown(), await scene.stored()]).toEqual([[], []]);
  },
);
