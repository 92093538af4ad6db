/** Counts the bytes between the real authority and a real replica, on a clock that this file advances. */
import { setImmediate } from 'node:timers/promises';
import { applyCommand } from '@spillway/shared/edits/apply';
import type { Command } from '@spillway/shared/edits/command';
import { FIXTURE_KINDS } from '@spillway/shared/fixtures/fixture';
import type { Authority } from '@spillway/shared/sync/authority/authority';
import type { Socket } from '@spillway/shared/sync/authority/seat';
import { Replica } from '@spillway/shared/sync/replica/replica';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { flood, place, scene } from '@spillway/shared/testing/scenes';
import { TEST_ACCESS } from '@spillway/shared/testing/simulated-room';
import type { Vec3 } from '@spillway/shared/vector';
import { SimdWater } from '@spillway/shared/water/simd-water';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';
import type { Simulation } from '@spillway/shared/world/world';
import { demand } from '../tests/kernels/check';
import { figure, printTable } from './report';
import { type Crowd, runCrowd } from './wire/crowd';
import { createAuthority, framedSize } from './wire/room';

/** A room with one player in it. */
class OnePlayerRoom {
  readonly replica = new Replica((slots) => new SimdWater(slots));
  readonly authority: Authority;
  readonly bytes = { down: 0, up: 0 };
  private readonly inFlight: (() => void)[] = [];
  private ticks = 0;

  constructor(world: Simulation) {
    this.authority = createAuthority(world, () => (this.ticks * 1000) / TICKS_PER_SECOND);
    const socket = (direction: 'down' | 'up', receive: (bytes: Uint8Array) => void): Socket => ({
      send: (bytes) => {
        this.bytes[direction] += framedSize(bytes, direction === 'up');
        this.inFlight.push(() => receive(bytes));
      },
      close: () => demand(false, 'The connection was closed.'),
    });
    const toPlayer = socket('down', (bytes) => this.replica.receive(bytes));
    const seat = this.authority.join(
      { player: 'bench', sender: 'bench', name: 'Bench', role: 'edit', secret: TEST_ACCESS.links.edit },
      toPlayer,
    );
    this.replica.attach(socket('up', (bytes) => seat.receive(bytes)));
  }

  /** Delivers what is in flight, and the answers to that, until nothing is left. */
  async settle(): Promise<void> {
    do {
      for (const deliver of this.inFlight.splice(0)) deliver();
      await setImmediate();
    } while (this.inFlight.length > 0);
  }

  /** Returns the bytes that went in each direction. */
  async run(ticks: number): Promise<{ down: number; up: number }> {
    const { down, up } = this.bytes;
    for (let i = 0; i < ticks; i++, this.ticks++) {
      await this.settle();
      await this.authority.tick();
    }
    await this.settle();
    return { down: this.bytes.down - down, up: this.bytes.up - up };
  }
}

/** Makes the first world, with a trench dug down its middle and through its dam. */
function breachedValley(side: number): Simulation {
  const world = generateWorld({ terrain: 'valley', size: [side, Math.min(side / 2, 128), side] });
  const [x, reach] = [side / 2, side / 32];
  applyCommand(world, {
    tool: 'remove',
    shape: {
      box: [
        [x - reach, 8, side / 4],
        [x + reach, 255, side / 2],
      ],
    },
  });
  return world;
}

async function joinRoom(world: Simulation): Promise<OnePlayerRoom> {
  const room = new OnePlayerRoom(world);
  await room.settle();
  demand(room.replica.stats.snapshots.join === 1, 'The join did not finish.');
  return room;
}

async function movingWater(side: number): Promise<number> {
  const seconds = 2;
  const room = await joinRoom(breachedValley(side));
  await room.run(10);
  const { down, up } = await room.run(seconds * TICKS_PER_SECOND);
  const { verified, stats } = room.replica;
  demand(!room.authority.world.water.asleep, 'The water stopped moving.');
  demand(
    verified.tick > TICKS_PER_SECOND && stats.snapshots.repair === 0,
    'The replica did not keep in step.',
  );
  return (down + up) / seconds;
}

/** Returns the bytes a second to a player, with boats moving where their coordinates take the most bytes. */
async function movingBoats(boats: number): Promise<number> {
  const seconds = 2;
  const placeBoats = Array.from({ length: boats }, (_, i) =>
    place(`boat ${i}`, { kind: 'boat', at: [300, 2, 260 + (i % 32)], course: 'west' }),
  );
  const room = await joinRoom(scene([320, 16, 320], flood([0, 0, 0], [319, 1, 319]), ...placeBoats));
  await room.run(TICKS_PER_SECOND);
  const { down } = await room.run(seconds * TICKS_PER_SECOND);
  demand(room.authority.world.states.areMoving, 'The boats stopped.');
  return down / seconds;
}

/** Each makes a dab near a cell in the air. */
const DABS: Record<string, (at: Vec3) => Command> = {
  brush: (sphere) => ({ tool: 'add', shape: { sphere, radius: 4 }, color: '#c08040' }),
  'glass cylinder': (cylinder) => ({
    tool: 'add',
    shape: { cylinder, radius: 4, height: 4 },
    color: '#c08040',
    material: 'glass',
  }),
  terrain: (at) => ({ tool: 'raise', at, radius: 2, amount: 1 }),
};

/** Returns the bytes of the largest dab in a stroke. Each dab has a frame of its own, and the whole frame is counted. */
async function dryDab(
  room: OnePlayerRoom,
  dabAt: (at: Vec3) => Command,
): Promise<{ down: number; up: number }> {
  const [width, height, depth] = room.authority.world.grid.size;
  // The first dab also tells its player, and nobody else, that there is a stroke more to undo.
  const stroke = room.replica.history.undo + 1;
  const dab = (i: number): Promise<void> =>
    room.replica.outbox.add(dabAt([width - 10 - i, height - 6, depth - 10]), stroke);
  await Promise.all([dab(0), room.run(TICKS_PER_SECOND)]);
  const max = { down: 0, up: 0 };
  for (let i = 1; i <= 8; i++) {
    const { down, up } = room.bytes;
    const stored = dab(i);
    max.up = Math.max(max.up, room.bytes.up - up);
    await room.run(1);
    await stored;
    max.down = Math.max(max.down, room.bytes.down - down);
  }
  // This runs on to a whole second, so that no dab shares its frame with a hash.
  await room.run(TICKS_PER_SECOND - 8);
  return max;
}

const CROWDS: Record<string, Crowd> = {
  '32 walk': { players: 32, walkers: 32, pointers: 0, spread: 200, seconds: [2, 4] },
  '32 walk and point, close together': { players: 32, walkers: 32, pointers: 32, spread: 4, seconds: [2, 4] },
  '250 are there, 50 walk, 25 point': {
    players: 250,
    walkers: 50,
    pointers: 25,
    spread: 200,
    seconds: [6, 6],
  },
  '1,000 are there, 200 walk, 100 point': {
    players: 1000,
    walkers: 200,
    pointers: 100,
    spread: 200,
    seconds: [18, 6],
  },
};
const CROWD_TARGET = 5000;

async function benchCrowds(): Promise<void> {
  const rows = [
    ['Players', 'Bytes', 'Target', 'Met', 'Tenth most sent, Hz', 'Least sent, Hz', 'Server, ms a tick'],
  ];
  for (const [name, crowd] of Object.entries(CROWDS)) {
    // A large crowd stands in a still world, so that the server's time is that of the crowd alone.
    const isFlooding = crowd.players <= 32;
    const world = isFlooding ? breachedValley(256) : scene([256, 16, 256]);
    const { bytes, rates, serverMs, isWaterMoving } = await runCrowd(world, crowd);
    demand(isWaterMoving || !isFlooding, 'The water stopped moving.');
    const isMet = bytes <= CROWD_TARGET;
    const figures = [rates[9], Math.min(...rates), serverMs].map(figure);
    rows.push([name, figure(bytes), figure(CROWD_TARGET), isMet ? 'yes' : 'NO', ...figures]);
    if (!isMet) process.exitCode = 1;
  }
  printTable('Bytes a second for the costliest player, both ways, with framing', rows);
}

/** A missed target fails the run. */
export async function benchWire(): Promise<void> {
  const first = await joinRoom(generateWorld());
  const joining = first.bytes.down + first.bytes.up;
  const results: [what: string, bytes: number, target: number][] = [
    ['Joining the first world', joining, 1_000_000],
  ];
  // The valley's boat is under way, and its readings would share the dabs' frames. Boats have rows of their own.
  const boats = [...first.authority.world.fixtures].filter(([, { kind }]) => kind === 'boat');
  const removals = boats.map(([id]) => first.replica.outbox.add({ tool: 'dismantle', id }));
  await Promise.all([...removals, first.run(TICKS_PER_SECOND)]);
  for (const [name, dabAt] of Object.entries(DABS)) {
    const { up, down } = await dryDab(first, dabAt);
    results.push(
      [`A dry ${name} dab, from its player`, up, 40],
      [`A dry ${name} dab, to each player`, down, 40],
    );
  }
  for (const side of [64, 256, 1024]) {
    results.push([`A second of moving water, ${side}²`, await movingWater(side), 1000]);
  }
  const max = FIXTURE_KINDS.boat.limit;
  const [one, all] = [await movingBoats(1), await movingBoats(max)];
  results.push(
    ['A second with one boat under way', one, 1000],
    ['A second of each further boat', (all - one) / (max - 1), 120],
    [`A second with ${max} boats under way`, all, 8000],
  );
  printTable('Bytes for each player, with Colyseus and WebSocket framing', [
    ['What', 'Bytes', 'Target', 'Met'],
    ...results.map(([what, bytes, target]) => [
      what,
      figure(bytes),
      figure(target),
      bytes <= target ? 'yes' : 'NO',
    ]),
  ]);
  if (results.some(([, bytes, target]) => bytes > target)) process.exitCode = 1;
  await benchCrowds();
}
