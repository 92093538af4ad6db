import { runToEnd } from '@spillway/shared/task';
import { add, scene } from '@spillway/shared/testing/scenes';
import type { Vec3 } from '@spillway/shared/vector';
import { expect, test } from 'vitest';
import { SortedGeometry } from './sorted-geometry';
import { buildWaterQuads } from './water-geometry';

const EXTENT = { x: 32, z: 32, endX: 64, endZ: 64, stride: 1 };

function trianglesOf({ index }: SortedGeometry): number[][] {
  const indices = Array.from(index?.array ?? []);
  return Array.from({ length: indices.length / 3 }, (_, i) => indices.slice(3 * i, 3 * i + 3));
}

test('along any line of sight a nearer column is drawn later, and no triangle is lost', () => {
  const world = scene([96, 32, 96], add([0, 0, 0], [95, 3, 95]));
  const geometry = new SortedGeometry(runToEnd(buildWaterQuads(world.basins, EXTENT)), EXTENT);
  const { position } = geometry.attributes;
  const whole = trianglesOf(geometry).map(String).sort();
  const eyes: Vec3[] = [
    [40.3, 5, 51.8],
    [-20, 5, 44.1],
    [90, 5, 200],
  ];
  for (const eye of eyes) {
    geometry.sortFor(eye);
    const triangles = trianglesOf(geometry);
    expect(triangles.map(String).sort()).toEqual(whole);
    const columns = triangles.map((triangle) =>
      String([0, 2].map((axis) => Math.min(...triangle.map((i) => position.getComponent(i, axis))))),
    );
    const turns = new Map(columns.map((column, turn) => [column, turn]));
    for (const [x, z] of [33, 47, 62].flatMap((x) => [33, 62].map((z) => [x, z]))) {
      const met = Array.from({ length: 400 }, (_, i) => i / 400).flatMap((t) => {
        const column = [x + t * (eye[0] - x), z + t * (eye[2] - z)].map(Math.floor);
        return turns.get(String(column)) ?? [];
      });
      expect(met.length).toBeGreaterThan(0);
      expect(met).toEqual(met.toSorted((a, b) => a - b));
    }
  }
});
