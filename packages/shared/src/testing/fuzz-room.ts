import type { Command } from '../edits/command';
import { seededRandom } from '../mix';
import { randomCommand } from './random-commands';
import { type Random, randomInteger } from './random-edits';
import { randomSandyWorld } from './random-worlds';
import { configure } from './scenes';
import { type Receipt, type SimulatedPlayer, SimulatedRoom } from './simulated-room';

/** Makes a player's next edit, which may be sent in a stroke of several. */
export type Action = (
  random: Random,
  room: SimulatedRoom,
  player: SimulatedPlayer,
) => [Command, stroke?: number];

const anyCommand: Action = (random, room, player) => [
  randomCommand(random, room.world, player.identity.player),
];

/** Five players edit while their connections lag and drop. Three of them join late, and the first is the owner. */
export async function fuzzRoom(
  seed: number,
  ticks: number,
  world = randomSandyWorld(seed, [36, 16, 16]),
  act = anyCommand,
  setUp?: (room: SimulatedRoom) => void,
) {
  const random = seededRandom(seed);
  const room = new SimulatedRoom(world);
  setUp?.(room);
  const arrivals = [0, 0, ...[1, 2, 3].map(() => randomInteger(random, 10, ticks - 20))];
  const receipts = new Map(arrivals.map((_, i) => [`sender-bot-${i}`, [] as Receipt[]]));
  let drops = 0;
  for (let tick = 0; tick < ticks; tick++) {
    arrivals.forEach(
      (arrival, i) => arrival === tick && room.admit(`bot-${i}`, 0, i === 0 ? 'owner' : 'edit'),
    );
    for (const player of room.players) {
      if (random() < 0.2) player.delayMs = randomInteger(random, 0, 250);
      if (random() < 0.15)
        receipts.get(player.identity.sender)!.push(player.edit(...act(random, room, player)));
      if (!player.connection) {
        if (random() < 0.2) player.connect();
      } else if (random() < 0.03) {
        player.drop(random() < 0.5);
        drops++;
      }
    }
    await room.tick();
  }
  for (const player of room.players) if (!player.connection) player.connect();
  await room.drain();
  // Boats are reported a few times a second, and once more when the world stands still.
  receipts.get('sender-bot-0')!.push(room.players[0].edit(configure({ speed: 0 })));
  await room.drain();
  return { room, receipts, drops };
}
