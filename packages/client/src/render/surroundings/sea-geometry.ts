import { SKY } from '@spillway/shared/water/units';
import { BufferAttribute, BufferGeometry } from 'three/webgpu';
import { texelOf } from '../../engine/surface';
import { HORIZON_DISTANCE } from '../sky/sky';
import { Vertex, VERTEX_KINDS } from '../water/water-geometry';
import { heightOf, type OuterSea, type RimPoint, type RimWorld } from './rim';
import { outwardAt, ringIndices } from './rings';

/** The distances of the rings from the rim. The waves of the rim die out between the first two. */
const RINGS = [0, 14, 200, 1.5 * HORIZON_DISTANCE];

/**
 * Creates the sea beyond the rim, with the attributes of `WaterQuads`, so that the water's own material draws it. Its
 * inner ring reads the same basins as the corners of the world's water do, which leaves no seam at any tide.
 */
export function createSeaGeometry(world: RimWorld, rim: readonly RimPoint[], sea: OuterSea): BufferGeometry {
  const count = RINGS.length * rim.length;
  const [positions, basins] = [new Float32Array(3 * count), new Float32Array(4 * count)];
  const corners = new Uint8Array(4 * count);
  RINGS.forEach((distance, ring) =>
    rim.forEach((point, i) => {
      const vertex = ring * rim.length + i;
      const [x, z] = outwardAt(point, world.grid.size);
      const [own, beside] = [point, rim.at(i - 1) ?? point].map(({ column }) =>
        texelOf(world.basins, ring === 0 && heightOf(world, column) < sea.highest ? column : sea.column),
      );
      positions.set([point.x + x * distance, SKY, point.z + z * distance], 3 * vertex);
      basins.set([own, beside, own, own], 4 * vertex);
      corners[4 * vertex + 2] = Vertex.Corner + VERTEX_KINDS;
    }),
  );
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('basins', new BufferAttribute(basins, 4))
    .setAttribute('corner', new BufferAttribute(corners, 4, true))
    .setIndex(ringIndices(rim.length, RINGS.length));
}
