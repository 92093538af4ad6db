import { randomBytes, randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { parseCommand } from '@spillway/shared/edits/command-schema';
import { parse } from '@spillway/shared/parse';
import { Connection, type Platform } from '@spillway/shared/sync/replica/connection';
import { Replica } from '@spillway/shared/sync/replica/replica';
import { SimdWater } from '@spillway/shared/water/simd-water';
import type { Simulation } from '@spillway/shared/world/world';
import * as z from 'zod';
import {
  adjustCommand,
  configureCommand,
  dismantleCommand,
  editCommand,
  placeCommand,
  stepCount,
  stormCommand,
} from './commands';
import { Reader } from './reader';
import type { Player, PlayerOptions } from './types';

/** The error codes of a `fetch` that reused a kept-alive socket which the server had just closed. */
const CLOSED_SOCKET = ['UND_ERR_SOCKET', 'ECONNRESET', 'ECONNABORTED', 'EPIPE'];

export const NODE_PLATFORM: Platform = {
  // A browser repeats such a request by itself, and Node does not. Asking for a seat twice is harmless.
  fetch: (url, init) =>
    fetch(url, init).catch((error: Error) => {
      if (!CLOSED_SOCKET.includes((error.cause as NodeJS.ErrnoException | undefined)?.code ?? ''))
        throw error;
      return fetch(url, init);
    }),
  later(callback, ms) {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
};

const optionsSchema = z.strictObject({ name: z.string().default('Script') });

export async function connect(link: string, options: PlayerOptions = {}): Promise<Player> {
  const { name } = parse(optionsSchema, options, 'player options');
  const changes = new EventEmitter().setMaxListeners(0);
  const changed = (): void => void changes.emit('change');
  const replica = new Replica((slots) => new SimdWater(slots), { frame: changed, progress: changed });
  const identity = { player: randomUUID(), sender: randomUUID(), name };
  const connection = new Connection(parse(z.string(), link, 'link'), identity, replica, NODE_PLATFORM);
  let closedBy: Error | undefined;
  connection.onState = (state, error) => {
    if (state === 'closed') closedBy = error ?? new Error('This player is closed.');
    changed();
  };

  async function until(condition: () => boolean): Promise<void> {
    while (!condition()) {
      if (closedBy) throw closedBy;
      await once(changes, 'change');
    }
  }

  await connection.open();
  await until(() => replica.stats.snapshots.join > 0);
  const current = (): Simulation => replica.world as Simulation;
  const world = new Reader(current);
  /**
   * The tick that this player's requested steps will reach. The steps not yet taken are forgotten when the server
   * restarts, or a challenge's run does.
   */
  let requested = { tick: 0, restarts: 0 };
  const restarts = (): number => replica.stats.snapshots.join + (current().challenge?.tries ?? 0);
  return {
    world,
    edit: async (edit) => replica.outbox.add(editCommand(edit, current(), replica.outbox.commands)),
    undo: () => replica.outbox.add({ tool: 'undo' }),
    redo: () => replica.outbox.add({ tool: 'redo' }),
    configure: async (settings) => replica.outbox.add(configureCommand(settings, current())),
    async place(fixture) {
      const command = placeCommand(fixture, `#${randomBytes(5).toString('hex')}`);
      await replica.outbox.add(command);
      return command.id;
    },
    adjust: async (id, changes) => replica.outbox.add(adjustCommand(id, changes)),
    dismantle: async (id) => replica.outbox.add(dismantleCommand(id)),
    storm: async (storm) => replica.outbox.add(stormCommand(storm, current())),
    dry: () => replica.outbox.add({ tool: 'dry' }),
    release: () => replica.outbox.add({ tool: 'release' }),
    retry: () => replica.outbox.add({ tool: 'retry' }),
    async step(count = 1) {
      if (stepCount(count) === 0) return;
      const asked = { tick: world.tick, restarts: restarts() };
      await replica.outbox.add(parseCommand({ tool: 'step', count }));
      const target = Math.max(asked.tick, requested.restarts === asked.restarts ? requested.tick : 0) + count;
      requested = { tick: target, restarts: asked.restarts };
      await until(() => world.tick >= target || restarts() !== asked.restarts || current().isHeld);
    },
    close: () => connection.close(),
  };
}
