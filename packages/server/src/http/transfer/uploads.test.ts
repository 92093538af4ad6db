import { expect, onTestFinished, test, vi } from 'vitest';
import { Busy } from '../../busy';
import { PIECE_BYTES, Uploads } from './uploads';

const LIMITS = {
  fileBytes: 4 * PIECE_BYTES,
  uploadBytes: 6 * PIECE_BYTES,
  bodySeconds: { pause: 20, whole: 60 },
};

const settle = () => new Promise(setImmediate);

/** An upload whose bytes the test supplies. Its outcome is its bytes or its error, once `job` has ended. */
function start(uploads: Uploads, job?: Promise<unknown>) {
  let stream!: ReadableStreamDefaultController<Uint8Array>;
  const body = new ReadableStream({ start: (controller) => void (stream = controller) });
  const request = new Request('http://localhost/', { method: 'POST', body, duplex: 'half' });
  const outcome = uploads
    .hold(request, async (pieces) => (await job, Buffer.concat(pieces)))
    .catch((error: unknown) => error);
  const send = (pieces: number) => (stream.enqueue(new Uint8Array(pieces * PIECE_BYTES)), settle());
  const end = () => (stream.close(), outcome);
  return { stream, outcome, send, end };
}

test('a file comes through whole, however it is cut', async () => {
  const file = Buffer.from(Uint8Array.from({ length: 2 * PIECE_BYTES + 5 }, (_, i) => i % 251));
  const upload = start(new Uploads(LIMITS));
  const cuts = [0, 1, 1, PIECE_BYTES, 2 * PIECE_BYTES + 1, file.length];
  cuts.slice(1).forEach((cut, i) => upload.stream.enqueue(file.subarray(cuts[i], cut)));
  expect(file.equals((await upload.end()) as Buffer)).toBe(true);
});

test('a file that declares no length is stopped at the limit, and one that breaks off is told so', async () => {
  const uploads = new Uploads(LIMITS);
  const [large, broken] = [start(uploads), start(uploads)];
  await large.send(5);
  broken.stream.error(new Error('The connection dropped.'));
  expect([await large.outcome, await broken.outcome]).toMatchObject([
    { status: 413 },
    { message: expect.stringMatching(/broke off/) },
  ]);
});

test('when memory is short the oldest upload gives way, and no more than must', async () => {
  const uploads = new Uploads(LIMITS);
  const [unstarted, oldest, slow, quick] = [1, 2, 3, 4].map(() => start(uploads));
  await oldest.send(3);
  await slow.send(3);
  await quick.send(3);
  expect(await oldest.outcome).toBeInstanceOf(Busy);
  expect(await Promise.all([unstarted, slow, quick].map(({ end }) => end()))).toMatchObject(
    [0, 3, 3].map((pieces) => ({ length: pieces * PIECE_BYTES })),
  );
});

test('files that wait for their job keep their memory until it ends', async () => {
  const uploads = new Uploads(LIMITS);
  let finish!: (value: null) => void;
  const waiting = start(uploads, new Promise((resolve) => (finish = resolve)));
  await waiting.send(4);
  void waiting.end();
  await settle();
  const [turnedAway, later] = [start(uploads), start(uploads)];
  await turnedAway.send(3);
  expect(await turnedAway.outcome).toBeInstanceOf(Busy);
  finish(null);
  expect(await waiting.outcome).toHaveLength(4 * PIECE_BYTES);
  await later.send(4);
  expect(await later.end()).toHaveLength(4 * PIECE_BYTES);
});

test('an upload that stands still is ended, and so is one that trickles for too long', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const uploads = new Uploads(LIMITS);
  const [stalled, trickling] = [start(uploads), start(uploads)];
  for (let seconds = 0; seconds < 60; seconds += 15) {
    trickling.stream.enqueue(Uint8Array.of(1));
    await settle();
    vi.advanceTimersByTime(15_000);
  }
  expect([await stalled.outcome, await trickling.outcome]).toMatchObject([
    { status: 408, message: expect.stringMatching(/stood still for 20 seconds/) },
    { status: 408, message: expect.stringMatching(/took more than 60 seconds/) },
  ]);
});
