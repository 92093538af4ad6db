import { expect, onTestFinished, test, vi } from 'vitest';
import { log } from './log';

test("a library's error is logged on one line, without the secrets that it quotes or carries", () => {
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  const error = new Error(`No postgres://ada:sesame@db/worlds\nfor http://a.test/#${'5e'.repeat(16)}`);
  log.warn({ err: Object.assign(error, { detail: 'Key (secret)=(sesame) exists' }) }, 'It failed');

  const line = write.mock.calls[0][0] as string;
  expect(line).not.toMatch(/sesame|5e5e|\n./);
  expect(JSON.parse(line)).toMatchObject({
    level: 'warn',
    msg: 'It failed',
    err: expect.stringContaining('No postgres://ada:…@db/worlds\nfor http://a.test/#…'),
  });
});
