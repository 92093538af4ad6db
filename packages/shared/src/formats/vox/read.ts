/** Reads a .vox file as one model: all that is visible at frame 0, in a box that is tight round it. */
import { LIMITS } from '../../limits';
import { formatCount, Refusal } from '../../refusal';
import { checkModelSize, type PlacedModel } from '../../terrain/import/from-model';
import type { Box, Vec3 } from '../../vector';
import { cellIndex } from '../../voxels/model';
import { chunksOf, damagedVox, type Dictionary, hasVoxSignature, type VoxChunk } from './chunks';
import { PackedModels } from './packed';
import { VoxPalette } from './palette';
import {
  composed,
  IDENTITY,
  type Instance,
  type Transform,
  transformed,
  vectorFrom,
  VoxScene,
} from './scene';
import { readSlab6 } from './slab6';
import { COLORS_KEY, WORLD_KEY } from './write';

/** A model as the file stores it. */
interface Part {
  size: Vec3;
  /** Four bytes for each voxel: x, y, z and a colour index. */
  voxels: Uint8Array;
  /** The bounds are null if the model is empty. */
  bounds: Box | null;
}

/** A part in the scene: `toCell` takes one of its voxels to a cell, with y up. */
interface Piece {
  voxels: Uint8Array;
  toCell: Transform;
  corners: Vec3[];
}

/** MagicaVoxel's z is up and its y is north. This is a rotation about x, so nothing is mirrored. */
const Z_UP_TO_Y_UP: Transform = {
  rows: [
    [1, 0, 0],
    [0, 0, 1],
    [0, -1, 0],
  ],
  translation: [0, 0, 0],
};

export function readVox(bytes: Uint8Array): PlacedModel {
  if (!hasVoxSignature(bytes)) {
    const model = readSlab6(bytes);
    if (model) return model;
    throw new Refusal('This is not a .vox file: it is neither MagicaVoxel’s format nor a whole Slab6 file.');
  }
  const [scene, colors] = [new VoxScene(), new VoxPalette()];
  const parts: Part[] = [];
  let partSize: Vec3 | undefined;
  const packed = new PackedModels();
  for (const chunk of chunksOf(bytes)) {
    if (chunk.id === 'SIZE') partSize = readSize(chunk);
    else if (chunk.id === 'XYZI') parts.push(partOf(chunk.bytes(4 * (chunk.integer() >>> 0)), partSize));
    else if (chunk.id === 'TDCZ') parts.push(partOf(packed.read(chunk), partSize));
    scene.read(chunk);
    colors.read(chunk);
  }
  // With no scene graph, further models are the later frames of an animation.
  const instances = scene.visibleInstances() ?? (parts.length > 0 ? [{ model: 0, transform: IDENTITY }] : []);
  const pieces = instances.flatMap((instance) => placeInstance(instance, parts));
  const { palette, voxelByIndex } = colors.arrange();
  const notes = colorIndexZero(parts, voxelByIndex);
  if (pieces.length === 0) return { size: [0, 0, 0], cells: new Uint8Array(0), palette };

  const [low, high] = boundsOf(pieces.flatMap(({ corners }) => corners));
  const size: Vec3 = [high[0] - low[0] + 1, high[1] - low[1] + 1, high[2] - low[2] + 1];
  checkModelSize(size);
  const count = pieces.reduce((sum, { voxels }) => sum + voxels.length / 4, 0);
  if (count > LIMITS.voxVoxels) {
    throw new Refusal(
      `With its clones this scene has ${formatCount(count)} voxels; the limit is ${formatCount(LIMITS.voxVoxels)}.`,
    );
  }
  const cells = new Uint8Array(size[0] * size[1] * size[2]);
  const highest = pieces.reduce(
    (max, piece) => Math.max(max, paint(cells, size, low, piece, voxelByIndex)),
    0,
  );
  const colorCount = Number(scene.rootAttributes?.get(COLORS_KEY));
  return {
    size,
    cells,
    ...(colorCount >= highest
      ? { palette: palette.slice(0, colorCount), isPaletteExact: true }
      : { palette }),
    ...placementOf(scene.rootAttributes, low),
    ...(notes.length > 0 && { notes }),
  };
}

/**
 * The format has no colour 0, but some writers count their colours from it. Such voxels get the first colour that no
 * other voxel has, so that they stay a part of their own. Returns a note if there are any.
 */
function colorIndexZero(parts: Part[], voxelByIndex: Uint8Array): string[] {
  const counts = new Uint32Array(256);
  for (const { voxels } of parts) for (let at = 3; at < voxels.length; at += 4) counts[voxels[at]]++;
  if (counts[0] === 0) return [];
  const index = Math.max(counts.indexOf(0), 1);
  voxelByIndex[0] = voxelByIndex[index];
  const voxels = counts[0] === 1 ? 'One voxel has' : `${formatCount(counts[0])} voxels have`;
  return [`${voxels} the colour index 0, which the format does not define. Colour ${index} is used instead.`];
}

function readSize(chunk: VoxChunk): Vec3 {
  const size: Vec3 = [chunk.integer(), chunk.integer(), chunk.integer()];
  if (size.some((side) => side < 0 || side > LIMITS.coordinate)) {
    throw damagedVox(`a model claims to be ${size.map(formatCount).join(' × ')} voxels`);
  }
  return size;
}

/**
 * Bounds a model's voxels. Those outside the stated size are kept, since some writers state a size that is one too
 * small.
 */
function partOf(voxels: Uint8Array, size: Vec3 | undefined): Part {
  if (!size) throw damagedVox('a model has no SIZE chunk');
  const low: [number, number, number] = [255, 255, 255];
  const high: [number, number, number] = [-1, -1, -1];
  for (let at = 0; at < voxels.length; at += 4) {
    for (let axis = 0; axis < 3; axis++) {
      low[axis] = Math.min(low[axis], voxels[at + axis]);
      high[axis] = Math.max(high[axis], voxels[at + axis]);
    }
  }
  return { size, voxels, bounds: high[0] < 0 ? null : [low, high] };
}

/**
 * Places a model in the scene. It rotates about the corner of a cell near its middle, and each voxel goes where its
 * centre does.
 */
function placeInstance({ model, transform }: Instance, parts: Part[]): Piece[] {
  if (!(model in parts)) throw damagedVox(`its scene graph names model ${model}, which is missing`);
  const { size, voxels, bounds } = parts[model];
  if (!bounds) return [];
  const [x, y, z] = size.map((side) => 0.5 - (side >> 1));
  const { rows, translation } = composed(
    Z_UP_TO_Y_UP,
    composed(transform, { ...IDENTITY, translation: [x, y, z] }),
  );
  const toCell: Transform = {
    rows,
    translation: [translation[0] - 0.5, translation[1] - 0.5, translation[2] - 0.5],
  };
  return [{ voxels, toCell, corners: bounds.map((corner) => transformed(toCell, corner)) }];
}

function boundsOf(cells: Vec3[]): Box {
  const extreme = (pick: (a: number, b: number) => number): Vec3 =>
    cells.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])]);
  return [extreme(Math.min), extreme(Math.max)];
}

/** Writes a piece over those before it, and returns the highest voxel value that it has. */
function paint(
  cells: Uint8Array,
  size: Vec3,
  low: Vec3,
  { voxels, toCell }: Piece,
  voxelByIndex: Uint8Array,
): number {
  const { rows, translation } = toCell;
  const first = cellIndex(size, translation[0] - low[0], translation[1] - low[1], translation[2] - low[2]);
  const [x, y, z] = [0, 1, 2].map((axis) => cellIndex(size, rows[0][axis], rows[1][axis], rows[2][axis]));
  let highest = 0;
  for (let at = 0; at < voxels.length; at += 4) {
    const voxel = voxelByIndex[voxels[at + 3]];
    cells[first + voxels[at] * x + voxels[at + 1] * y + voxels[at + 2] * z] = voxel;
    highest = Math.max(highest, voxel);
  }
  return highest;
}

/**
 * Returns where a model was exported from. A file that Spillway wrote names the size of its world, whose floor is
 * centred on the scene's origin.
 */
function placementOf(attributes: Dictionary | undefined, [x, y, z]: Vec3): Pick<PlacedModel, 'placement'> {
  const size = vectorFrom(attributes?.get(WORLD_KEY) ?? '');
  return size ? { placement: { size, at: [x + (size[0] >> 1), y, z + (size[2] >> 1)] } } : {};
}
