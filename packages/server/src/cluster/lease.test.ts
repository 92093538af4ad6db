import { Refusal } from '@spillway/shared/refusal';
import { LostWorld } from '@spillway/shared/sync/log/journal';
import type { WorldAccess } from '@spillway/shared/sync/protocol/access';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Claim } from '../storage/store';
import { Lease, RENEW_MS } from './lease';

const ENTRY = { seq: 1, tick: 0, edits: [] };
const NEVER = new AbortController().signal;
const away = new Error('connection refused');

function leaseOverMocks() {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const errors = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  const renew = vi.fn(async () => ({ name: 'first' }) as WorldAccess);
  const append = vi.fn(async () => undefined);
  const lease = new Lease({ renew, journal: { append } } as unknown as Claim);
  onTestFinished(() => {
    vi.useRealTimers();
    errors.mockRestore();
  });
  return { lease, renew, append, errors };
}

test('a lease renews every two seconds until it is abandoned, and reports each change of access once', async () => {
  const { lease, renew } = leaseOverMocks();
  const names: string[] = [];
  lease.onAccess = ({ name }) => names.push(name);
  await vi.advanceTimersByTimeAsync(4000);
  renew.mockResolvedValue({ name: 'second' } as WorldAccess);
  await vi.advanceTimersByTimeAsync(4000);
  await lease.abandon();
  await vi.advanceTimersByTimeAsync(4000);
  expect(renew).toHaveBeenCalledTimes(4);
  expect(names).toEqual(['first', 'second']);
});

test('a renewal that is under way does not stand in for one asked for later', async () => {
  const { lease, renew } = leaseOverMocks();
  let answer!: (access: WorldAccess) => void;
  renew.mockReturnValueOnce(new Promise((resolve) => (answer = resolve)));
  const early = lease.renew();
  await vi.advanceTimersByTimeAsync(0);
  const late = [lease.renew(), lease.renew()];
  answer({ name: 'stale' } as WorldAccess);
  expect((await Promise.all([early, ...late])).map(({ name }) => name)).toEqual(['stale', 'first', 'first']);
  expect(renew).toHaveBeenCalledTimes(2);
});

test('a lease survives a short database outage and any full disk, but not a long outage', async () => {
  const { lease, renew, errors } = leaseOverMocks();
  renew.mockRejectedValue(away);
  await vi.advanceTimersByTimeAsync(5 * RENEW_MS);
  expect(errors).toHaveBeenCalledOnce();
  renew.mockRejectedValue(new Refusal('The disk is full.'));
  await vi.advanceTimersByTimeAsync(30 * RENEW_MS);
  expect(lease.lost.aborted).toBe(false);
  renew.mockReturnValue(new Promise(() => undefined));
  await vi.advanceTimersByTimeAsync(10 * RENEW_MS);
  expect(lease.lost.reason).toBeInstanceOf(LostWorld);
});

test('an entry waits for the database, and is refused only for a reason of its own', async () => {
  const { lease, renew, append } = leaseOverMocks();
  append.mockRejectedValueOnce(away);
  for (let i = 0; i < 3; i++) renew.mockRejectedValueOnce(away);
  await lease.append(ENTRY, NEVER);
  expect([append, renew].map(({ mock }) => mock.calls.length)).toEqual([2, 4]);

  append.mockRejectedValueOnce(new Refusal('The disk is full.'));
  await expect(lease.append(ENTRY, NEVER)).rejects.toThrow('The disk is full.');
  append.mockRejectedValue(new Error('bad entry'));
  await expect(lease.append(ENTRY, NEVER)).rejects.toThrow('bad entry');
  renew.mockRejectedValue(away);
  await expect(lease.append(ENTRY, AbortSignal.abort())).rejects.toThrow(LostWorld);
});
