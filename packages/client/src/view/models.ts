/** The shapes of fixtures, as coloured blocks round the middle of their cell's floor. */
import { type Fixture, layersOf } from '@spillway/shared/fixtures/fixture';
import type { Vec3 } from '@spillway/shared/vector';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { BoxGeometry, BufferAttribute, type BufferGeometry, Color } from 'three/webgpu';
import { FOUNTAIN_COLORS } from './emitters';

type Block = [size: Vec3, middleOfBase: Vec3, color: number];

/** A longer block is made of pieces, so that it can follow the curve of a planet. */
const PIECE = 4;
const STONE = 0xb9b4a8;
const IRON = 0x39434d;
const HULLS = [0xd9483b, 0xf2b632, 0x2f7fd0, 0x35a06b, 0x8f5fd0, 0xf07d3c];

/** Its bow is toward +z. */
function boat(hull: number): Block[] {
  return [
    [[1.3, 0.55, 2], [0, -0.15, -0.2], hull],
    [[0.85, 0.5, 0.5], [0, -0.05, 1.05], hull],
    [[0.4, 0.45, 0.35], [0, 0.08, 1.45], hull],
    [[1, 0.06, 1.7], [0, 0.4, -0.2], 0xe9d3a6],
    [[0.12, 2.3, 0.12], [0, 0.4, 0.35], 0x7a5535],
    ...[1.35, 1.05, 0.75, 0.45].map((length, i): Block => [
      [0.2, 0.45, length],
      [0, 0.8 + 0.45 * i, 0.29 - length / 2],
      0xfdfbf4,
    ]),
  ];
}

function kerb(color: number): Block[] {
  return [-0.8, 0.8].flatMap((side): Block[] => [
    [[2, 0.45, 0.4], [0, 0, side], color],
    [[0.4, 0.45, 1.2], [side, 0, 0], color],
  ]);
}

/** Posts and a beam, which stay when the gate is open. The origin is the lowest corner of its box. */
function frame(width: number, height: number, depth: number): Block[] {
  const alongX = width >= depth;
  const [postX, postZ] = alongX ? [0.7, depth + 0.4] : [width + 0.4, 0.7];
  const ends = [0, 1].map((end): Vec3 =>
    alongX ? [end * width, 0, depth / 2] : [width / 2, 0, end * depth],
  );
  return [
    ...ends.map((end): Block => [[postX, height + 3.2, postZ], end, IRON]),
    [
      [alongX ? width + 1.2 : 0.8, 0.5, alongX ? 0.8 : depth + 1.2],
      [width / 2, height + 3.2, depth / 2],
      0xe9b63a,
    ],
  ];
}

function blocksOf(fixture: Fixture, variety: number): Block[] {
  switch (fixture.kind) {
    case 'boat':
      return boat(HULLS[variety % HULLS.length]);
    case 'spring':
      return kerb(STONE);
    case 'sink':
      return [...kerb(IRON), [[1.2, 0.1, 1.2], [0, 0, 0], 0x11161b]];
    case 'gauge':
      return Array.from({ length: 7 }, (_, i): Block => [
        [0.35, 1, 0.35],
        [0, i, 0],
        i % 2 ? 0xfdfbf4 : 0xd9483b,
      ]);
    case 'fountain':
      return [
        [[1.1, 0.3, 1.1], [0, 0, 0], IRON],
        [[0.6, 0.5, 0.6], [0, 0.3, 0], FOUNTAIN_COLORS[fixture.mode]],
      ];
    case 'gate': {
      const [low, high] = fixture.box;
      return frame(high[0] - low[0] + 1, layersOf(fixture), high[2] - low[2] + 1);
    }
  }
}

/** `variety` chooses among the colours that a kind comes in. */
export function modelOf(fixture: Fixture, variety: number): BufferGeometry {
  return mergeGeometries(
    blocksOf(fixture, variety).map(([size, [x, y, z], rgb]) => {
      const box = new BoxGeometry(
        ...size,
        Math.ceil(size[0] / PIECE),
        1,
        Math.ceil(size[2] / PIECE),
      ).translate(x, y + size[1] / 2, z);
      const channels = new Color(rgb).toArray();
      const colors = new Float32Array(box.attributes.position.count * 3).map((_, i) => channels[i % 3]);
      return box.setAttribute('color', new BufferAttribute(colors, 3));
    }),
  );
}
