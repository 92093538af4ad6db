import { MessageChannel } from 'node:worker_threads';
import { LIMITS } from '@spillway/shared/limits';
import type { Guest } from '@spillway/shared/sync/protocol/protocol';
import { expect, onTestFinished, test, vi } from 'vitest';
import { until } from '../testing/fixtures';
import { readBatch } from './batch';
import { Channel } from './channel';
import { RemoteWorld, type WorldOwner } from './remote-world';

test.each([0, 1000])(
  'a socket that sends messages of %i bytes is not read until its world catches up',
  async (size) => {
    const { port1, port2 } = new MessageChannel();
    const world = new RemoteWorld('id', port1, {} as WorldOwner, () => undefined);
    onTestFinished(() => world.close());
    const newSocket = () => ({ send: vi.fn(), close: vi.fn(), pause: vi.fn(), resume: vi.fn() });
    const [flooding, quiet] = [newSocket(), newSocket()];
    const seat = world.join({} as Guest, flooding);
    world.join({} as Guest, quiet).receive(Uint8Array.of(1));

    let sent = 0;
    for (; flooding.pause.mock.calls.length === 0 && sent < 10_000; sent++)
      seat.receive(new Uint8Array(size));
    expect(sent * Math.max(size, 64)).toBeLessThanOrEqual(LIMITS.threads.unreadBytes + size);
    await new Promise(setImmediate);
    expect(flooding.resume).not.toHaveBeenCalled();

    // Until now nobody has listened at the other end, as on a thread that is busy.
    let received = 0;
    const receive = (batch: Uint8Array) => readBatch(batch, () => received++);
    new Channel(port2, { join: vi.fn(), sync: vi.fn(), receive });
    await until(() => flooding.resume.mock.calls.length > 0);
    expect(received).toBe(sent + 1);
    expect(quiet.pause).not.toHaveBeenCalled();
  },
);
