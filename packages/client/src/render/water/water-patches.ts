/** A quadtree over each face of a world. A patch of water has 32 by 32 quads however many tiles it spans. */
import { TILE, TILE_COLUMNS } from '@spillway/shared/world/grid';
import { Box3 } from 'three/webgpu';
import { pointsAround, type WorldShape } from '../bounds';
import type { ViewFrustum } from '../view-frustum';

/**
 * A rectangle of columns on one face, from `x` and `z` up to but not including the ends. A quad is `stride` columns
 * wide.
 */
export interface Extent {
  x: number;
  z: number;
  endX: number;
  endZ: number;
  stride: number;
}

export interface WaterPatch extends Extent {
  tiles: number[];
  /** The bounds of wherever the patch's water may be drawn. */
  box: Box3;
  /** The patch's quarters. A patch of a single tile has none. */
  parts: WaterPatch[];
}

/** A wider quad would sag into a planet. */
const MAX_STRIDE = 8;
/** A patch is replaced by its parts where a quad would be more pixels across than this. */
const QUAD_PIXELS = 6;

type View = Pick<ViewFrustum, 'voxelPixels'>;

/** Returns the roots of a world's quadtrees. */
export function patchesOf(world: WorldShape): WaterPatch[] {
  const { grid } = world;
  return grid.faces.flatMap((_, face) => {
    const [x, z] = grid.cornerOf(face);
    return divide(world, {
      x,
      z,
      endX: x + grid.faceSize[0],
      endZ: z + grid.faceSize[1],
      stride: MAX_STRIDE,
    });
  });
}

/** Chooses patches that cover each of the tiles that is in view once, and are as coarse as their distance allows. */
export function choosePatches(
  patches: WaterPatch[],
  frustum: View,
  tiles: ReadonlySet<number>,
): WaterPatch[] {
  return patches.flatMap((patch) => {
    const quadPixels = frustum.voxelPixels(patch.box) * patch.stride;
    if (quadPixels === 0 || !patch.tiles.some((tile) => tiles.has(tile))) return [];
    return patch.stride > 1 && quadPixels > QUAD_PIXELS
      ? choosePatches(patch.parts, frustum, tiles)
      : [patch];
  });
}

/** Returns the tiles in view where a voxel is at least `minPixels` across. */
export function tilesSeen(patches: WaterPatch[], frustum: View, minPixels: number): number[] {
  return patches.flatMap(({ box, stride, parts, tiles }) => {
    if (frustum.voxelPixels(box) < minPixels) return [];
    return stride > 1 ? tilesSeen(parts, frustum, minPixels) : tiles;
  });
}

/**
 * Returns the patches to show. Those shown before stand in for wanted ones that are not built yet, and no water is
 * drawn twice.
 */
export function withStandIns(
  wanted: WaterPatch[],
  before: WaterPatch[],
  isBuilt: (patch: WaterPatch) => boolean,
): WaterPatch[] {
  const missing = wanted.filter((patch) => !isBuilt(patch));
  const standIns = before.filter((patch) => missing.some((other) => overlap(patch, other)));
  const ready = wanted.filter((patch) => isBuilt(patch) && !standIns.some((other) => overlap(patch, other)));
  return [...ready, ...standIns];
}

function overlap(a: Extent, b: Extent): boolean {
  return a.x < b.endX && b.x < a.endX && a.z < b.endZ && b.z < a.endZ;
}

function divide(world: WorldShape, whole: Extent): WaterPatch[] {
  const { stride } = whole;
  const span = stride * TILE;
  const patches: WaterPatch[] = [];
  for (let z = whole.z; z < whole.endZ; z += span) {
    for (let x = whole.x; x < whole.endX; x += span) {
      const [endX, endZ] = [Math.min(x + span, whole.endX), Math.min(z + span, whole.endZ)];
      const extent = { x, z, endX, endZ, stride };
      patches.push(stride > 1 ? parentOf(world, extent) : leafOf(world, extent));
    }
  }
  return patches;
}

function parentOf(world: WorldShape, extent: Extent): WaterPatch {
  const parts = divide(world, { ...extent, stride: extent.stride / 2 });
  const box = parts.reduce((all, part) => all.union(part.box), new Box3());
  return { ...extent, parts, box, tiles: parts.flatMap(({ tiles }) => tiles) };
}

function leafOf(world: WorldShape, extent: Extent): WaterPatch {
  const { grid } = world;
  const { x, z } = extent;
  const points = pointsAround(world, [x, 0, z], [x + TILE, grid.size[1], z + TILE]);
  // A planet bulges a little between the points.
  const box = new Box3().setFromPoints(points).expandByScalar(1);
  return { ...extent, parts: [], box, tiles: [grid.columnAt(x, z) / TILE_COLUMNS] };
}
