/** Turns the boxes of a fixture's model into one geometry. */
import type { Fixture } from '@spillway/shared/fixtures/fixture';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { BoxGeometry, BufferAttribute, type BufferGeometry, Color } from 'three/webgpu';
import type { Block } from '../../fixtures/kind';
import { viewOfKind } from '../../fixtures/kinds';

/** A box that is longer than this is split into segments, so that it can follow the curve of a planet. */
const PIECE = 4;

/** `variety` chooses among the colours that a kind comes in. */
export function modelOf(fixture: Fixture, variety: number): BufferGeometry {
  return geometryOf(viewOfKind(fixture).model(fixture, variety));
}

export function geometryOf(blocks: Block[]): BufferGeometry {
  return mergeGeometries(
    blocks.map(([size, [x, y, z], rgb]) => {
      const box = new BoxGeometry(
        ...size,
        Math.ceil(size[0] / PIECE),
        1,
        Math.ceil(size[2] / PIECE),
      ).translate(x, y + size[1] / 2, z);
      return painted(box, rgb);
    }),
  );
}

export function painted(geometry: BufferGeometry, rgb: number): BufferGeometry {
  const channels = new Color(rgb).toArray();
  const colors = new Float32Array(geometry.attributes.position.count * 3).map((_, i) => channels[i % 3]);
  return geometry.setAttribute('color', new BufferAttribute(colors, 3));
}
