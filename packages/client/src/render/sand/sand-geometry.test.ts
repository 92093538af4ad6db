import { runToEnd } from '@spillway/shared/task';
import { randomCaveWorld, randomPlanet } from '@spillway/shared/testing/random-worlds';
import { evenSandScene } from '@spillway/shared/testing/sand-scenes';
import { add, scene } from '@spillway/shared/testing/scenes';
import { expect, test } from 'vitest';
import { buildSandMesh, hashFirmGround, type SandMesh, SandVertex } from './sand-geometry';

const TILE_EXTENT = { x: 0, z: 0, endX: 32, endZ: 32, stride: 1 };

/** Lists the area of each triangle as seen from above. It is negative for one that faces down. */
function areasOf({ positions, indices }: SandMesh): number[] {
  return Array.from({ length: indices.length / 3 }, (_, i) => {
    const [a, b, c] = [0, 1, 2].map((corner) => positions.subarray(3 * indices[3 * i + corner]));
    return ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2;
  });
}

const total = (values: number[]): number => values.reduce((a, b) => a + b, 0);

test.each([
  ['caves', () => randomCaveWorld(3)],
  ['a planet', () => randomPlanet(3)],
])('in %s, the triangles face up and have the area of all the basins', (_, create) => {
  const world = create();
  const [endX, , endZ] = world.grid.size.map((length) => Math.min(32, length));
  const areas = areasOf(runToEnd(buildSandMesh(world, { ...TILE_EXTENT, endX, endZ })));
  const basins = total([...world.grid.columnsOf(0)].map((column) => world.basins.chain(column).length));
  expect(basins).toBeGreaterThan(endX * endZ);
  expect([total(areas), areas.filter((area) => area < 0)]).toEqual([basins, []]);
});

test('a coarse patch covers its columns, though its last quads are narrower', () => {
  const mesh = runToEnd(buildSandMesh(evenSandScene(1), { x: 0, z: 0, endX: 30, endZ: 21, stride: 4 }));
  expect(total(areasOf(mesh))).toBe(30 * 21);
});

test("sand has upright sides only at the world's rim and on both sides of a step", () => {
  const lengthOfSides = ({ traits }: SandMesh): number =>
    traits.filter((byte, i) => i % 4 === 1 && byte % 4 === SandVertex.SideFoot).length / 4;
  expect(lengthOfSides(runToEnd(buildSandMesh(evenSandScene(1), TILE_EXTENT)))).toBe(4 * 32);
  const withBlock = evenSandScene(1, add([10, 2, 10], [12, 4, 14]));
  expect(lengthOfSides(runToEnd(buildSandMesh(withBlock, TILE_EXTENT)))).toBe(4 * 32 + 2 * 2 * (3 + 5));
});

test("an edit changes a tile's hash only within a column of it", () => {
  const hashWithBlockAt = (x: number): number =>
    hashFirmGround(scene([64, 16, 32], add([x, 0, 5], [x, 0, 5])), TILE_EXTENT);
  const bare = hashFirmGround(scene([64, 16, 32]), TILE_EXTENT);
  expect([0, 32, 33].map((x) => hashWithBlockAt(x) === bare)).toEqual([false, false, true]);
});
