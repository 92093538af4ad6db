import { MessageChannel } from 'node:worker_threads';
import { Refusal } from '@spillway/shared/refusal';
import { LostWorld } from '@spillway/shared/sync/log/journal';
import { expect, onTestFinished, test } from 'vitest';
import { DiskFull } from '../storage/database/failures';
import { Channel, ChannelClosed } from './channel';

function channelTo<Input extends unknown[]>(work: (...input: Input) => unknown) {
  const { port1, port2 } = new MessageChannel();
  const other = new Channel(port2, { work });
  onTestFinished(() => other.close());
  return new Channel<{ work: typeof work }>(port1, {});
}

test.each([
  [new LostWorld('Taken.'), LostWorld],
  [new Refusal('No.'), Refusal],
  [new DiskFull(null), Refusal],
  [new RangeError('bad tile'), Error],
])('%s keeps its message, its stack and what callers tell it by', async (error, kind) => {
  const channel = channelTo(() => Promise.reject(error));
  const caught = await channel.call('work').catch((reason: unknown) => reason);
  expect(caught).toMatchObject({ constructor: kind, message: error.message, stack: error.stack });
});

test('calls that have no answer when the channel closes are rejected, and so are later ones', async () => {
  const channel: Channel<{ work(): unknown }> = channelTo(() => new Promise(() => channel.close()));
  await expect(channel.call('work')).rejects.toThrow(ChannelClosed);
  await expect(channel.call('work')).rejects.toThrow(ChannelClosed);
});

test('a large array is transferred, unless it shares its buffer', async () => {
  const channel = channelTo((bytes: Uint8Array) => bytes.length);
  const [whole, shared] = [new Uint8Array(100_000), new Uint8Array(100_000)];
  expect([await channel.call('work', whole), await channel.call('work', shared.subarray(1))]).toEqual([
    100_000, 99_999,
  ]);
  expect([whole.length, shared.length]).toEqual([0, 100_000]);
});
