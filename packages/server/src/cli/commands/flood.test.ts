import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readFile } from '@spillway/shared/formats/files';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { spillway } from '../../testing/command-line';
import { fileOf, rampPng } from '../../testing/files';
import { temporaryFolder } from '../../testing/fixtures';

/** Half of a valley that falls to the east, 10 pixels long, with the west edge of the map at `west`. */
function tile(west: number): string {
  const rows = [2, 1, 0, 1, 2].map((rise) =>
    Array.from({ length: 10 }, (_, x) => 90 - x - west / 20 + 3 * rise).join(' '),
  );
  return fileOf(
    `${west}.asc`,
    `ncols 10\nnrows 5\nxllcorner ${400_000 + west}\nyllcorner 300000\ncellsize 20\n${rows.join('\n')}\n`,
  );
}

test('two tiles become maps on the source’s grid, a hydrograph, a picture and a summary', async () => {
  const out = join(temporaryFolder(), 'new', 'results');
  const flags = [
    '--hours',
    '.5',
    '--rain',
    '90',
    '--inflow',
    '400010,300050,2',
    '--soak',
    '18',
    '--closed',
    'west,south',
  ];
  const { code, stdout } = await spillway('flood', tile(0), tile(200), ...flags, '--out', out).finished;
  expect(code).toBe(0);
  const read = (name) => readFileSync(join(out, name));
  expect(readdirSync(out).sort().join(' ')).toBe(
    'arrival.tif flood.png flood.svg max-depth.tif max-speed.tif outflow.csv summary.txt',
  );
  expect(stdout).toBe(String(read('summary.txt')));
  expect(stdout).not.toContain('still rising');
  expect(stdout).toMatch(
    /Rain +1,800 m³\n +Inflow +3,600 m³\n.*\n +Soaked in +360 m³\n.*\n +Unaccounted for +0 m³/,
  );
  for (const name of ['summary.txt', 'flood.svg', 'max-depth.tif'])
    expect(String(read(name))).toContain('no substitute');

  const [header, ...rows] = String(read('outflow.csv')).trim().split('\n');
  const [seconds, outflow] = rows.at(-1).split(',').map(Number);
  expect([header, rows[0], seconds]).toEqual(['seconds,outflow_m3_per_s', '0,0', 1800]);
  expect(outflow).toBeCloseTo(2.8, 1);

  const { map } = await readFile('max-depth.tif', new Uint8Array(read('max-depth.tif')));
  expect([map.width, map.height, map.place.transform]).toEqual([20, 5, [400_000, 20, 0, 300_100, 0, -20]]);
  const [river, hill] = [2 * 20 + 15, 15];
  expect([map.values[river] > 0.05, map.values[hill] < 0.01]).toEqual([true, true]);
  const { data } = decode(read('flood.png'));
  const blueness = (pixel) => data[4 * pixel + 2] - data[4 * pixel];
  expect([blueness(river) > 50, blueness(hill) < 0]).toEqual([true, true]);
});

test.each([
  ['no water', () => [tile(0)], 'Give it --rain or --inflow'],
  [
    'a picture with no scale',
    () => [fileOf('ramp.png', rampPng()), '--rain', '5'],
    '--across, --lowest and --highest',
  ],
  ['an inflow off the map', () => [tile(0), '--inflow', '1,2,3'], 'from 400000,300000 to 400200,300100'],
  ['a side that is none', () => [tile(0), '--rain', '5', '--closed', 'left'], 'west, east, north, south'],
])('%s is refused by its cause, and nothing is written', async (_, flags, cause) => {
  const out = join(temporaryFolder(), 'results');
  const { code, stderr } = await spillway('flood', ...flags(), '--hours', '1', '--out', out).finished;
  expect([code, existsSync(out)]).toEqual([1, false]);
  expect(stderr).toContain(cause);
});

test('a flood that ends before its peak says so', async () => {
  const flags = ['--rain', '90', '--hours', '0.05', '--out', temporaryFolder()];
  expect((await spillway('flood', tile(0), ...flags).finished).stdout).toContain('still rising');
});

test('an --out that is a file is refused, and the file is kept', async () => {
  const out = fileOf('notes.txt', 'mine');
  const { stderr } = await spillway('flood', tile(0), '--rain', '5', '--hours', '1', '--out', out).finished;
  expect([stderr, readFileSync(out, 'utf8')]).toEqual([expect.stringContaining('needs a folder'), 'mine']);
});

test('--threads changes no byte of the results', async () => {
  const rows = Array.from({ length: 190 }, (_, z) =>
    Array.from({ length: 190 }, (_, x) => ((x * z) % 7) + x / 4).join(' '),
  );
  const map = fileOf(
    'hills.asc',
    `ncols 190\nnrows 190\nxllcorner 0\nyllcorner 0\ncellsize 30\n${rows.join('\n')}\n`,
  );
  const resultsWith = async (threads: string): Promise<string[]> => {
    const out = temporaryFolder();
    const flags = ['--hours', '0.04', '--rain', '900', '--threads', threads, '--out', out];
    expect(await spillway('flood', map, ...flags).finished).toMatchObject({
      code: 0,
      stderr: expect.not.stringContaining('helper'),
    });
    return readdirSync(out).map((name) =>
      createHash('sha256')
        .update(readFileSync(join(out, name)))
        .digest('hex'),
    );
  };
  const alone = await resultsWith('1');
  expect(alone).toHaveLength(7);
  expect(await resultsWith('2')).toEqual(alone);
});
