/** Seeded shapes, colours and voxel edits. */
import type { TerrainEdit } from '../edits/commands/ground';
import type { Paint } from '../edits/commands/paint';
import { PATH_FORMS, type PathEdit } from '../edits/commands/path';
import { stampCommands, type StampEdit } from '../edits/commands/stamp';
import type { Shape } from '../edits/shapes/shapes';
import type { Vec3 } from '../vector';
import type { Model } from '../voxels/model';
import { entryOf, hexFromRgb, MATERIALS } from '../voxels/palette';
import type { Grid } from '../world/grid';

/** Gives numbers in [0, 1), as `seededRandom` does. */
export type Random = () => number;

/** Returns an integer from `low` to `high`, both included. */
export function randomInteger(random: Random, low: number, high: number): number {
  return low + Math.floor(random() * (high - low + 1));
}

export function anyOf<Value>(random: Random, values: readonly Value[]): Value {
  return values[randomInteger(random, 0, values.length - 1)];
}

export function randomCell(random: Random, size: Vec3): Vec3 {
  const [x, y, z] = size.map((length) => randomInteger(random, 0, length - 1));
  return [x, y, z];
}

/** Returns a shape that holds a cell of the world, so it is never refused. It may hang over the edge. */
export function randomShape(random: Random, size: Vec3): Shape {
  const cell = randomCell(random, size);
  const [x, y, z] = cell.map((value) => value + randomInteger(random, -9, 9));
  const radius = random() * 7;
  return anyOf<Shape>(random, [
    { sphere: cell, radius },
    { box: [cell, [x, y, z]] },
    { cylinder: cell, radius, height: randomInteger(random, 1, 9) },
    { line: [cell, [x, y, z]], radius: radius / 2 },
  ]);
}

export function randomPaint(random: Random): Paint {
  const material = anyOf(random, MATERIALS);
  return { color: hexFromRgb(randomInteger(random, 0, 0xffffff)), ...(material !== 'matte' && { material }) };
}

export function randomTerrainEdit(random: Random, size: Vec3, tool: TerrainEdit['tool']): TerrainEdit {
  const edit = {
    tool,
    at: randomCell(random, size),
    radius: 9 * random(),
    amount: randomInteger(random, 1, 4),
  };
  return random() < 0.5 ? edit : { ...edit, color: randomPaint(random).color };
}

/** Returns a short path that starts in the world, and may leave it. */
export function randomPath(random: Random, size: Vec3): PathEdit {
  const start = randomCell(random, size);
  const near = (): Vec3 => {
    const [x, y, z] = start.map((value) => value + randomInteger(random, -6, 6));
    return [x, y, z];
  };
  return {
    tool: 'path',
    form: anyOf(random, PATH_FORMS),
    points: [start, near(), near()],
    width: randomInteger(random, 1, 3),
    height: randomInteger(random, 1, 3),
    ...randomPaint(random),
  };
}

/** Returns a model of random air and colours, which always has a voxel in its lowest corner. */
export function randomModel(random: Random, size: Vec3, colors = 3): Model {
  const cells = new Uint8Array(size[0] * size[1] * size[2]).map((_, i) =>
    randomInteger(random, i === 0 ? 1 : 0, colors),
  );
  const palette = Array.from({ length: colors }, () =>
    entryOf(randomInteger(random, 0, 0xffffff), anyOf(random, MATERIALS)),
  );
  return { size, cells, palette };
}

export function randomStamp(random: Random, grid: Grid): StampEdit {
  const [x, y, z] = randomCell(random, [8, 8, 8]);
  const model = randomModel(random, [x + 1, y + 1, z + 1]);
  return anyOf(random, [...stampCommands(model, randomCell(random, grid.size), grid)]);
}
