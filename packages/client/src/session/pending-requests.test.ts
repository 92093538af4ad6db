import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Cancelled, NoAnswer, NotNow, pendingRequests, runRequest } from './pending-requests';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => {
  vi.useRealTimers();
  expect(shown()).toEqual([]);
});

const shown = () => [...pendingRequests.value.values()];
const pass = (seconds) => vi.advanceTimersByTimeAsync(1000 * seconds);

const answer = async () => 'done';
const away = () => Promise.reject(new NoAnswer('Away.'));
const stall = (signal) =>
  new Promise((_, reject) => signal.addEventListener('abort', () => reject(new Error('Aborted'))));

/** Starts a request to a server whose behaviour a test changes as it goes. `outcome` is the answer or the error. */
function start(send, plan = {}) {
  const server = { send: vi.fn(send), probe: vi.fn(answer) };
  const settled = runRequest({ label: 'Saving', isRepeatable: true, isSlow: false, ...server, ...plan });
  return { ...server, outcome: settled.catch((error) => error) };
}

test('a quick answer or refusal is never shown', async () => {
  const refusal = new Error('No');
  expect([await start(answer).outcome, await start(() => Promise.reject(refusal)).outcome]).toEqual([
    'done',
    refusal,
  ]);
  await pass(60);
});

test.each([
  ['away', away, 'Away. Trying again…'],
  ['stalled', stall, 'The server takes too long to answer. Trying again…'],
])('with the server %s, a request says so and goes through when it is back', async (_, send, problem) => {
  const request = start(send);
  await pass(60);
  expect(shown()).toMatchObject([{ label: 'Saving', problem }]);
  request.send.mockImplementation(answer);
  await pass(15);
  expect(await request.outcome).toBe('done');
});

test('a request that must not happen twice is sent only once the server answers', async () => {
  const probe = vi.fn(away);
  const request = start(answer, { isRepeatable: false, probe });
  await pass(60);
  expect([shown()[0].problem, request.send.mock.calls.length]).toEqual(['Away. Trying again…', 0]);
  probe.mockImplementation(answer);
  await pass(2);
  expect([await request.outcome, request.send.mock.calls.length]).toEqual(['done', 1]);
});

test.each([
  ['its answer is lost', away, 'Away. It may have been done all the same.'],
  ['the server fails', () => Promise.reject(new NotNow('Failed.')), 'Failed.'],
])('if %s, only the user repeats it', async (_, send, problem) => {
  const request = start(send, { isRepeatable: false });
  await pass(600);
  expect([shown()[0].problem, request.send.mock.calls.length]).toEqual([problem, 1]);
  request.send.mockImplementation(answer);
  shown()[0].retry();
  expect(await request.outcome).toBe('done');
});

test('a busy server is asked again when it said, and no sooner', async () => {
  const request = start(() => Promise.reject(new NotNow('Busy.', 5000)), { isRepeatable: false });
  await pass(4.9);
  request.send.mockImplementation(answer);
  expect(request.send).toHaveBeenCalledOnce();
  await pass(0.2);
  expect(await request.outcome).toBe('done');
});

test.each([
  ['in flight', stall, { isSlow: true }],
  ['between attempts', () => Promise.reject(new NotNow('Busy.', 900_000)), {}],
  ['waiting for the user', away, { isRepeatable: false }],
])('a request that is cancelled %s is not sent again', async (_, send, plan) => {
  const request = start(send, plan);
  await pass(600);
  shown()[0].cancel();
  expect(await request.outcome).toBeInstanceOf(Cancelled);
  await pass(600);
  expect(request.send).toHaveBeenCalledOnce();
});

test('the caller’s signal cancels a request, even before it is sent', async () => {
  const closing = new AbortController();
  const early = start(stall, { signal: closing.signal });
  closing.abort();
  const late = start(answer, { signal: closing.signal });
  expect([await early.outcome, await late.outcome]).toEqual([expect.any(Cancelled), expect.any(Cancelled)]);
  expect(late.send).not.toHaveBeenCalled();
});

test('a request with no label is tried once, unseen', async () => {
  const request = start(stall, { label: undefined });
  await pass(5);
  expect(shown()).toEqual([]);
  await pass(5);
  expect(await request.outcome).toBeInstanceOf(NoAnswer);
});
