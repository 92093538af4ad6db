/** The areas of a challenge that are marked on the ground: protected ground, and the ground of each goal. */
import { bedSpanOf } from '@spillway/shared/sand/layer';
import type { Box } from '@spillway/shared/vector';
import { lowestLayerOf } from '@spillway/shared/water/slots';
import type { World } from '@spillway/shared/world/world';
import { float, int, mix, smoothstep, vec3 } from 'three/tsl';
import { Color, LinearSRGBColorSpace, type Node } from 'three/webgpu';

/** The colour of each look of a zone. A goal's tag has the same colour. */
export const ZONE_COLORS = {
  protected: '#26323c',
  dry: '#c77700',
  wet: '#6b46d6',
  met: '#1b8a4b',
  failed: '#d3302a',
};

export type ZoneLook = keyof typeof ZONE_COLORS;

/** A zone is drawn on the columns of its box, at every height. Protection that lies only under or over the ground is not. */
export interface Zone {
  box: Box;
  look: ZoneLook;
  /** The text of its tag, if it has one. */
  name?: string;
}

const LOOKS = Object.keys(ZONE_COLORS) as ZoneLook[];
/** The four neighbours of a column, in the order of their bits in its mask of edges. */
const NEIGHBOURS = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
];
/** The distance from one stripe of protected ground to the next, in columns along an axis. */
const STRIPE_COLUMNS = 2;

/**
 * Writes the last two channels of an RGBA texel for each column: its look, counting from 1, and a mask of the sides on
 * which its zone ends. A later zone covers an earlier one.
 */
export function paintZones(texels: Uint8Array, world: World, zones: readonly Zone[]): void {
  const [width, , depth] = world.grid.size;
  const lookAt = (x: number, z: number): number =>
    x < 0 || z < 0 || x >= width || z >= depth ? 0 : texels[4 * (z * width + x) + 2];
  const eachColumn = ([low, high]: Box, visit: (x: number, z: number, texel: number) => void): void => {
    for (let z = Math.max(0, low[2]); z <= Math.min(depth - 1, high[2]); z++)
      for (let x = Math.max(0, low[0]); x <= Math.min(width - 1, high[0]); x++)
        visit(x, z, 4 * (z * width + x));
  };
  for (let texel = 0; texel < texels.length; texel += 4) texels[texel + 2] = texels[texel + 3] = 0;
  for (const { box, look } of zones)
    eachColumn(box, (x, z, texel) => {
      const air = lowestLayerOf(bedSpanOf(world, world.grid.columnAt(x, z)));
      if (look !== 'protected' || (box[0][1] <= air && air - 1 <= box[1][1]))
        texels[texel + 2] = 1 + LOOKS.indexOf(look);
    });
  for (const { box } of zones)
    eachColumn(box, (x, z, texel) => {
      const ends = NEIGHBOURS.map(([dx, dz]) => Number(lookAt(x + dx, z + dz) !== texels[texel + 2]));
      texels[texel + 3] = ends.reduce((mask, isEnd, bit) => mask | (isEnd << bit), 0);
    });
}

/** Blends a zone over a display colour: an outline, filled with stripes or a tint. `pixel` is a pixel's width in columns. */
export function withZone(
  color: Node<'vec3'>,
  texel: Node<'vec4'>,
  point: Node<'vec2'>,
  pixel: Node<'float'>,
): Node<'vec3'> {
  const [look, mask] = [texel.z, texel.w].map((channel) => int(channel.mul(255).round()));
  const ink = LOOKS.reduce<Node<'vec3'>>((before, name, i) => {
    const { r, g, b } = new Color().setStyle(ZONE_COLORS[name], LinearSRGBColorSpace);
    return mix(before, vec3(r, g, b), float(look.equal(i + 1)));
  }, vec3(0));
  const { x, y } = point.fract();
  const fromEdge = [x, x.oneMinus(), y, y.oneMinus()]
    .map((distance, bit): Node<'float'> => distance.add(float(mask.bitAnd(1 << bit).equal(0)).mul(8)))
    .reduce((a, b) => a.min(b));
  const within = (distance: Node<'float'>, width: Node<'float'>): Node<'float'> =>
    smoothstep(width.sub(pixel.mul(0.7)), width.add(pixel.mul(0.7)), distance).oneMinus();
  const outline = within(fromEdge, pixel.mul(3).clamp(0.3, 1));
  const stripe = within(
    point.x.add(point.y).div(STRIPE_COLUMNS).fract().sub(0.5).abs().mul(STRIPE_COLUMNS),
    float(0.25),
  );
  const isProtected = float(look.equal(1));
  const cover = mix(outline.mul(0.92).max(0.16), outline.mul(0.5).max(stripe.mul(0.17)), isProtected);
  return mix(color, ink, cover.mul(float(look.greaterThan(0))));
}
