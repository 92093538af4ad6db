import { describe, expect, test } from 'vitest';
import { Levels } from '../water/levels';
import { ONE } from '../water/units';
import { CUBE } from './cube-map';
import type { Face } from './faces';
import { Grid, NONE } from './grid';
import { createSimulation } from './simulation';

/** The centre of a column on a real cube of side 2n, found by folding the staircase and not from the grid. */
function onCube(face: number, x: number, z: number, n: number): number[] {
  const minus = (v: number[]) => v.map((value) => -value);
  let [u, v, out] = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  for (let i = 0; i < face; i++) [u, v, out] = i % 2 === 0 ? [minus(out), v, u] : [u, minus(out), v];
  return out.map((_, axis) => n * out[axis] + (2 * x + 1 - n) * u[axis] + (2 * z + 1 - n) * v[axis]);
}

describe('a flat grid whose size is no multiple of 32', () => {
  const grid = new Grid([33, 17, 70]);

  test('numbers each column once, and calls the rest padding', () => {
    const columns = Array.from({ length: grid.tileCount }, (_, tile) => grid.columnsOf(tile)).flat();
    expect([grid.tileCount, new Set(columns).size]).toEqual([6, 33 * 70]);
    expect(columns.map((column) => grid.columnAt(grid.xOf(column), grid.zOf(column)))).toEqual(columns);
  });

  test('has neighbours across tiles, and none past the rim', () => {
    const around = (x: number, z: number) =>
      [0, 1, 2, 3].map((direction) => grid.beside(grid.columnAt(x, z), direction));
    const at = grid.columnAt.bind(grid);
    expect(around(31, 32)).toEqual([at(32, 32), at(31, 33), at(30, 32), at(31, 31)]);
    expect(around(0, 0)).toEqual([at(1, 0), at(0, 1), NONE, NONE]);
    expect(grid.isPadding(around(32, 5)[0])).toBe(true);
  });
});

describe('a cube of six faces', () => {
  test('has the neighbours of a real cube, and each side has one number from both ends', () => {
    const grid = new Grid([192, 16, 128], CUBE);
    const place = (column: number) =>
      onCube(
        grid.faceAt(grid.xOf(column), grid.zOf(column)),
        grid.xOf(column) % 64,
        grid.zOf(column) % 64,
        64,
      );
    const ends = new Map<number, number[]>();
    let strangers = 0;
    for (let column = 0; column < grid.columnCount; column++) {
      for (let direction = 0; direction < 4; direction++) {
        const [here, there] = [place(column), place(grid.beside(column, direction))];
        if (here.reduce((sum, value, axis) => sum + Math.abs(value - there[axis]), 0) !== 2) strangers++;
        const side = grid.side(column, direction);
        ends.set(side, [...(ends.get(side) ?? []), column]);
      }
    }
    expect(strangers).toBe(0);
    expect(ends.size).toBe(2 * 6 * 64 * 64);
    const ownedBy = (side: number) => [
      side % grid.columnCount,
      grid.beside(side % grid.columnCount, +(side >= grid.columnCount)),
    ];
    expect([...ends].filter(([side, pair]) => pair.sort().join() !== ownedBy(side).sort().join())).toEqual(
      [],
    );
  });

  /** Pours on all four corners of two opposite faces, so that water crosses every edge. */
  function floodCube(faces: Face[]) {
    const origin = { generator: 'test', version: 1, seed: 0 };
    const world = createSimulation({ name: 'Cube', size: [96, 16, 64], faces, origin, scale: null });
    const { grid, water } = world;
    world.reshape(Array.from({ length: grid.columnCount }, (_, column) => column));
    const levels = new Levels();
    for (const face of [0, 3]) {
      for (const [x, z] of [
        [0, 1],
        [1, 31],
        [30, 0],
        [31, 29],
      ])
        levels.set(grid.columnAt(x, z + (face / 3) * 32), 0, 16 * ONE);
    }
    world.settle({ levels, gained: 0 });
    world.step(60);
    const wetFaces = faces.filter((_, face) =>
      water.state.subarray(face * 1024, face * 1024 + 1024).some(Boolean),
    );
    return { volume: water.volume() / ONE, wetFaces: wetFaces.length };
  }

  test('keeps its water as it flows over every edge', () => {
    expect(floodCube(CUBE)).toEqual({ volume: 8 * 16, wetFaces: 6 });
  });

  test('leaks if one face is joined up wrongly', () => {
    expect(floodCube([CUBE[0], CUBE[3], ...CUBE.slice(2)]).volume).not.toBe(8 * 16);
  });
});
