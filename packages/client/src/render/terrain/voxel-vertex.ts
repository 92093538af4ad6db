/** Where the vertices of a block's mesh are drawn, in a flat world and on a planet. */
import { attribute, cameraPosition, int, modelPosition, positionWorld, varying, vec3 } from 'three/tsl';
import type { Node } from 'three/webgpu';
import { alongCells, type GlobeNodes } from '../planet/globe-nodes';

/** Where a fragment of ground is, and which way it faces. */
export interface GroundFragment {
  /** The normal, in drawn space. */
  normal: Node<'vec3'>;
  /** The fragment's height, a point in the air just off it, and a point in the voxel behind it, all in cells. */
  height: Node<'float'>;
  air: Node<'vec3'>;
  inside: Node<'vec3'>;
  /** How far a step is lit as the slope that it stands for, from 0 to 1, and where its shadow is looked up then. */
  slope?: { share: Node<'float'>; shadowLift: Node<'vec3'> };
}

export interface VoxelVertex {
  /** The value for the material's `positionNode`. */
  positionNode: Node<'vec3'>;
  /** The position and the normal, in drawn space. */
  position: Node<'vec3'>;
  normal: Node<'vec3'>;
  /** A point in the voxel behind the vertex, in cells. */
  inside: Node<'vec3'>;
  fragment: GroundFragment;
  /** Turns a vector at the fragment from the cells' axes into drawn space. */
  toDrawn: (vector: Node<'vec3'>) => Node<'vec3'>;
}

/**
 * Places a vertex. `along` is the axis of the quad's normal, `sign` is the normal's direction on that axis, and
 * `corner` is which of the quad's four corners this is. The quad grows by `radians`, as seen from the eye: merged quads
 * meet in T-junctions, which would leak pixels.
 */
export function voxelVertex(
  globe: GlobeNodes | null,
  along: Node<'vec3'>,
  sign: Node<'float'>,
  corner: Node<'float'>,
  radians: number,
): VoxelVertex {
  const [u, v] = [corner.add(1), corner].map((bits) => int(bits).bitAnd(2).toFloat().sub(1));
  const outward = along.zxy.mul(u).add(along.yzx.mul(v));
  const facing = along.mul(sign);
  // The attribute holds the four bytes of a packed point.
  const bytes = attribute<'vec4'>('position', 'vec4').mul(255).round();
  const local = vec3(bytes.x, bytes.w.mul(256).add(bytes.z), bytes.y);
  const cell = modelPosition.add(local);
  if (!globe) {
    return {
      positionNode: local.add(outward.mul(cell.distance(cameraPosition).mul(radians))),
      position: cell,
      normal: facing,
      inside: cell.sub(facing.mul(0.5)),
      fragment: flatFragment(varying(facing)),
      toDrawn: (vector) => vector,
    };
  }

  const face = globe.faceAt(modelPosition.xz.add(1));
  const placed = globe.place(cell, face);
  const { position, alongX, up, alongZ } = placed;
  const across = { ...placed, alongX: up.cross(alongZ), alongZ: alongX.cross(up) };
  const normal = alongCells(across, facing);
  // A planet's quad is one cell wide, so each corner knows the column behind the face and the one in front of it.
  const middle = cell.sub(outward.add(facing).mul(0.5)).xz;
  const before = varying(globe.fold(middle.add(facing.xz), face));
  const inside = vec3(middle.x, cell.y.sub(facing.y.mul(0.5)), middle.y);
  const growth = alongCells(placed, outward).mul(position.distance(cameraPosition).mul(radians));
  return {
    positionNode: position.add(growth).sub(modelPosition),
    position,
    normal,
    inside,
    fragment: {
      normal: varying(normal),
      height: varying(cell.y),
      air: vec3(before.x, varying(cell.y.add(facing.y.mul(0.05))), before.y),
      inside: varying(inside),
    },
    toDrawn: (vector) =>
      alongCells(
        {
          position,
          alongX: varying(across.alongX),
          up: positionWorld.normalize(),
          alongZ: varying(across.alongZ),
        },
        vector,
      ),
  };
}

export function flatFragment(normal: Node<'vec3'>): GroundFragment {
  return {
    normal,
    height: positionWorld.y,
    air: positionWorld.add(normal.mul(0.05)),
    inside: positionWorld.sub(normal.mul(0.5)),
  };
}
