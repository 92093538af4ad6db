/** The blocks of a figure. It stands on the origin and faces +z, so its left is +x. */
import type { Vec3 } from '@spillway/shared/vector';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import {
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  CircleGeometry,
  Color,
  InstancedBufferGeometry,
} from 'three/webgpu';

/** The heights of the hips, where a figure sits, and of the neck, which a swimmer leans about. */
export const HIP_HEIGHT = 0.56;
export const NECK_HEIGHT = 1.16;

/** The parts that move. The first four are the limbs, in the order of a posture. */
export const Part = {
  LeftArm: 0,
  RightArm: 1,
  LeftLeg: 2,
  RightLeg: 3,
  Head: 4,
  Trunk: 5,
  Shadow: 6,
} as const;

/** A fixed colour as 0xRRGGBB, or the player's own colour at some brightness. */
type Paint = number | { own: number };
type Block = [size: Vec3, middleOfBase: Vec3, paint: Paint];

const [FACE, CHEEK, INK, BOOT, PACK, WHITE] = [0xf7dcae, 0xf2a58c, 0x2a2530, 0x40342e, 0x9a6b3f, 0xfdfbf4];
const [SHIRT, CAP, TROUSERS] = [{ own: 1 }, { own: 0.88 }, { own: 0.5 }];

const arm = (side: number): Block[] => [
  [[0.17, 0.34, 0.2], [0.355 * side, 0.8, 0], SHIRT],
  [[0.15, 0.17, 0.17], [0.355 * side, 0.63, 0], FACE],
];

const leg = (side: number): Block[] => [
  [[0.22, 0.44, 0.24], [0.135 * side, 0.16, 0], TROUSERS],
  [[0.24, 0.16, 0.33], [0.135 * side, 0, 0.035], BOOT],
];

const HEAD: Block[] = [
  [[0.58, 0.46, 0.54], [0, NECK_HEIGHT, 0], FACE],
  [[0.62, 0.18, 0.58], [0, 1.6, 0], CAP],
  [[0.62, 0.26, 0.16], [0, 1.34, -0.21], BOOT],
  [[0.52, 0.05, 0.22], [0, 1.6, 0.4], TROUSERS],
  [[0.12, 0.05, 0.12], [0, 1.78, 0], WHITE],
  [[0.1, 0.03, 0.02], [0, 1.24, 0.27], INK],
  ...[1, -1].flatMap((side): Block[] => [
    [[0.03, 0.03, 0.02], [0.065 * side, 1.27, 0.27], INK],
    [[0.08, 0.14, 0.02], [0.13 * side, 1.36, 0.27], INK],
    [[0.09, 0.06, 0.02], [0.215 * side, 1.28, 0.27], CHEEK],
  ]),
];

const TRUNK: Block[] = [
  [[0.54, 0.52, 0.34], [0, 0.64, 0], SHIRT],
  [[0.52, 0.14, 0.32], [0, 0.5, 0], TROUSERS],
  [[0.36, 0.06, 0.38], [0, 1.11, 0], WHITE],
  [[0.38, 0.38, 0.16], [0, 0.7, -0.25], PACK],
];

const PARTS: [part: number, pivot: Vec3, blocks: Block[]][] = [
  [Part.LeftArm, [0.355, 1.06, 0], arm(1)],
  [Part.RightArm, [-0.355, 1.06, 0], arm(-1)],
  [Part.LeftLeg, [0.135, HIP_HEIGHT, 0], leg(1)],
  [Part.RightLeg, [-0.135, HIP_HEIGHT, 0], leg(-1)],
  [Part.Head, [0, NECK_HEIGHT, 0], HEAD],
  [Part.Trunk, [0, 0, 0], TRUNK],
];

/** Adds `paint`, which is a fixed colour and a share of the player's, and `joint`, which is the pivot and the part. */
function rigged(geometry: BufferGeometry, part: number, pivot: Vec3, paint: Paint): BufferGeometry {
  const color = typeof paint === 'number' ? [...new Color(paint).toArray(), 0] : [0, 0, 0, paint.own];
  const everywhere = (value: number[]): BufferAttribute =>
    new BufferAttribute(
      new Float32Array(4 * geometry.attributes.position.count).map((_, i) => value[i % 4]),
      4,
    );
  return geometry
    .deleteAttribute('uv')
    .setAttribute('paint', everywhere(color))
    .setAttribute('joint', everywhere([...pivot, part]));
}

/** The disc of shadow under the feet is blended, so it comes last. */
export function createFigureGeometry(): InstancedBufferGeometry {
  const boxes = PARTS.flatMap(([part, pivot, blocks]) =>
    blocks.map(([size, [x, y, z], paint]) =>
      rigged(new BoxGeometry(...size).translate(x, y + size[1] / 2, z), part, pivot, paint),
    ),
  );
  const disc = new CircleGeometry(0.6, 10).rotateX(-Math.PI / 2).translate(0, 0.04, 0);
  const { index, attributes } = mergeGeometries([...boxes, rigged(disc, Part.Shadow, [0, 0, 0], 0)]);
  return Object.assign(new InstancedBufferGeometry(), { index, attributes, instanceCount: 0 });
}
