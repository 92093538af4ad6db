import { BufferAttribute } from 'three/webgpu';

/** Returns the triangles between rings of `spokes` vertices each, which run clockwise from above and from the inside out. */
export function ringIndices(spokes: number, rings: number): BufferAttribute {
  const indices = new Uint32Array(6 * spokes * (rings - 1));
  for (let vertex = 0, at = 0; vertex < spokes * (rings - 1); vertex++) {
    const next = (vertex + 1) % spokes === 0 ? vertex + 1 - spokes : vertex + 1;
    for (const index of [vertex, next, vertex + spokes, next, next + spokes, vertex + spokes])
      indices[at++] = index;
  }
  return new BufferAttribute(indices, 1);
}

/** Returns the unit vector from the middle of a world through a point on its rim. */
export function outwardAt(
  { x, z }: { x: number; z: number },
  [width, , depth]: readonly number[],
): [x: number, z: number] {
  const length = Math.hypot(x - width / 2, z - depth / 2);
  return [(x - width / 2) / length, (z - depth / 2) / length];
}
