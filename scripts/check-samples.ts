// Reads every sample file as Spillway does, and compares it with the tables in the folder's INDEX.md.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readFile } from '@spillway/shared/formats/files';
import type { Heightmap } from '@spillway/shared/formats/heightmap/heightmap';
import { worldFromModel } from '@spillway/shared/terrain/import/from-model';
import type { Model } from '@spillway/shared/voxels/model';
import { AWKWARD_FILES, checkAwkwardFile } from './check-awkward-files';
import { type Check, checkEarth } from './check-earth';

/** A file's cells in all the tables that have it, by heading. */
type Row = Record<string, string>;

const folder = process.argv[2] ?? '../shared/samples';
const index = readFileSync(join(folder, 'INDEX.md'), 'utf8');

function readRows(): Map<string, Row> {
  const rows = new Map<string, Row>();
  for (const table of index.match(/(^\|.*\n?)+/gm) ?? []) {
    const [headings, , ...lines] = table
      .trim()
      .split('\n')
      .map((line) =>
        line
          .split('|')
          .slice(1, -1)
          .map((cell) => cell.trim()),
      );
    for (const cells of lines) {
      const name = cells[0].replaceAll('`', '');
      rows.set(name, {
        ...rows.get(name),
        ...Object.fromEntries(headings.map((heading, i) => [heading, cells[i]])),
      });
    }
  }
  return rows;
}

function numbersIn(text: string | undefined): number[] {
  if (text === undefined) throw new Error('the index has no values for it');
  return (text.match(/-?\d+(\.\d+)?/g) ?? []).map(Number);
}

/** Compares in the index's axes, which are MagicaVoxel's: east, north and up. */
function checkModel(model: Model, row: Row, name: string): Check[] {
  const [width, height, depth] = model.size;
  const sums = [0, 0, 0];
  const colors = new Set<number>();
  let count = 0;
  model.cells.forEach((voxel, i) => {
    if (voxel === 0) return;
    count++;
    colors.add(model.palette[voxel - 1] & 0xffffff);
    sums[0] += Math.floor(i / height) % width;
    sums[1] += depth - 1 - Math.floor(i / (height * width));
    sums[2] += i % height;
  });
  const inWorld: Check = ['voxels in a new world', [count], [countInWorld(model, name)]];
  if (row['What it exercises'].includes('Slab6')) {
    // The values of the Slab6 file are in the text under the table.
    const [, sizes, solid] = /three 32-bit sizes \((.*?)\).*?(\d+) are solid/s.exec(index) ?? [];
    return [
      ['size', numbersIn(sizes), [width, depth, height]],
      ['cells', numbersIn(solid), [count]],
      inWorld,
    ];
  }
  return [
    ['distinct cells', numbersIn(row['Distinct cells']), [count]],
    ['box', numbersIn(row['Box x × y × z']), model.cells.length > 0 ? [width, depth, height] : []],
    ['colours', numbersIn(row.Colours), [colors.size]],
    ['coordinate sums', numbersIn(row['Coordinate sums x, y, z']), count > 0 ? sums : []],
    inWorld,
  ];
}

function countInWorld(model: Model, name: string): number {
  const { grid, voxels } = worldFromModel(model, name);
  let count = 0;
  for (let i = 0; i < grid.tileCount * grid.layers; i++) {
    const chunk = voxels.chunk(i);
    count += typeof chunk === 'number' ? Math.sign(chunk) * 32 ** 3 : chunk.filter(Boolean).length;
  }
  return count;
}

/** A colour tile is read as metres, which the index gives to 1/100. A grey picture keeps its raw values. */
function checkHeightmap({ width, height, values, min, max }: Heightmap, row: Row): Check[] {
  const highest = values.indexOf(max);
  return [
    ['size', numbersIn(row.Size), [width, height]],
    ['distinct values', numbersIn(row['Distinct values']), [new Set(values).size]],
    [
      'highest pixel',
      numbersIn(row['Highest pixel (column, row)']),
      [highest % width, Math.floor(highest / width)],
    ],
    row.Format.includes('RGB')
      ? ['range in metres', numbersIn(row['Min, max in metres']), [min, max], 0.005]
      : ['raw range', [...numbersIn(row['Raw min']), ...numbersIn(row['Raw max'])], [min, max]],
  ];
}

async function problemsOf(name: string, path: string | undefined, row: Row | undefined): Promise<string[]> {
  if (!path || !row) return [`it is not in the ${path ? 'index' : 'folder'}`];
  const content = await readFile(name, readFileSync(path));
  if (content.kind === 'world') return ['the index has no values for a world'];
  const checks =
    content.kind === 'model' ? checkModel(content.model, row, name) : checkHeightmap(content.map, row);
  if (content.kind === 'heightmap' && name.startsWith('earth-etopo')) checks.push(...checkEarth(content.map));
  return mismatchesIn(checks);
}

function mismatchesIn(checks: Check[]): string[] {
  return checks
    .filter(
      ([, expected, found, tolerance = 0]) =>
        expected.length !== found.length ||
        !expected.every((value, i) => Math.abs(value - found[i]) <= tolerance),
    )
    .map(([what, expected, found]) => `${what}: expected ${expected.join(', ')}, found ${found.join(', ')}`);
}

const rows = readRows();
const paths = new Map(
  ['vox', 'heightmaps'].flatMap((kind) =>
    readdirSync(join(folder, kind)).map((name) => [name, join(folder, kind, name)] as const),
  ),
);
const names = new Set([...rows.keys(), ...paths.keys()]);
await report([...names], 'sample files give the values in their index', (name) =>
  problemsOf(name, paths.get(name), rows.get(name)),
);

const awkward = process.argv[3] ?? join(folder, '../faults/files');
if (existsSync(awkward)) {
  await report(Object.keys(AWKWARD_FILES), 'awkward files give their right values', async (name) =>
    mismatchesIn(await checkAwkwardFile(awkward, name)),
  );
} else {
  console.log(`The awkward files were NOT checked: there is no folder ${awkward}.`);
}

async function report(
  files: string[],
  claim: string,
  check: (name: string) => Promise<string[]>,
): Promise<void> {
  let failed = 0;
  for (const name of files) {
    const problems = await check(name).catch((error) => [String(error)]);
    console.log(problems.length === 0 ? `ok    ${name}` : `FAIL  ${name}: ${problems.join('; ')}`);
    if (problems.length > 0) failed++;
  }
  console.log(`${files.length - failed} of ${files.length} ${claim}.`);
  if (failed > 0 || files.length === 0) process.exitCode = 1;
}
