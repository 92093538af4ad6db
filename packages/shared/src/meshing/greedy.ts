import { type Grid, TILE } from '../world/grid';
import { PADDED, solidBytes, viewOf } from './neighbourhood';
import { type Quads, STEPS } from './quads';

export interface MeshStyle {
  /** Which way faces merge. On a planet only upright edges are straight, so a quad wider than a cell would sag. */
  merging: 'all' | 'upright';
  /** How many cells along x and z are the chunk's own. A coarsened chunk has fewer than 32. */
  side: number;
  /** Faces to leave out: for each direction and each column, at `face · 1024 + z · 32 + x`, a bit for each layer. */
  hidden?: Int32Array;
}

export const FLAT_STYLE: MeshStyle = { merging: 'all', side: TILE };

export function styleOf({ globe }: Grid): MeshStyle {
  return globe ? { merging: 'upright', side: TILE } : FLAT_STYLE;
}

/** The strides of x, y and z in a neighbourhood. */
const STRIDES = [PADDED, 1, PADDED * PADDED];
/**
 * The strides of x, y and z in `keys`, for the faces on each axis. The order is slices, then rows along v, then cells
 * along u.
 */
const KEY_STRIDES = [
  [TILE * TILE, 1, TILE],
  [TILE, TILE * TILE, 1],
  [1, TILE, TILE * TILE],
];

// Scratch for one direction of faces. A bit in `rows` marks a face, and `keys` tells which faces may merge.
const rows = new Int32Array(TILE * TILE);
const keys = new Uint16Array(TILE * TILE * TILE);
/** Each slice has a word here, with a bit for each row that has a face. */
const slices = new Int32Array(TILE);
const solids = new Int32Array(PADDED * PADDED);
const chosen = new Int32Array(PADDED * PADDED);
/**
 * The output has room for the worst case, a checkerboard: half of its voxels show six faces each. The rest of the room
 * is for its border.
 */
const output = new Int32Array(2 * 3 * TILE * TILE * TILE + 2 * 6 * TILE * TILE);

/** Merges the visible faces of a chunk into rectangles of one colour and one ambient occlusion. */
export function meshChunk(voxels: Uint8Array, style = FLAT_STYLE): Quads {
  return meshSubset(voxels, voxels, voxels, style);
}

/**
 * Meshes some of a chunk's voxels. Every voxel hides the faces beside it, but only those in `drawn` have faces, and
 * only those in `shading` darken corners.
 */
export function meshSubset(
  voxels: Uint8Array,
  drawn: Uint8Array,
  shading: Uint8Array,
  style: MeshStyle,
): Quads {
  markColumns(voxels, solids, style.side);
  if (drawn !== voxels) markColumns(drawn, chosen, style.side);
  let length = 0;
  for (let face = 0; face < 6; face++) {
    findFaces(voxels, drawn === voxels ? solids : chosen, shading, face, style);
    length = mergeFaces(face, style.merging === 'all', length);
  }
  return output.slice(0, length);
}

/** Gives each column a word, with bit y set where it is solid. */
function markColumns(voxels: Uint8Array, columns: Int32Array, side: number): void {
  const view = viewOf(voxels);
  for (let z = 0; z < side + 2; z++) {
    for (let column = z * PADDED, end = column + side + 2; column < end; column++) {
      const at = column * PADDED + 1;
      columns[column] =
        eightBits(view, at) |
        (eightBits(view, at + 8) << 8) |
        (eightBits(view, at + 16) << 16) |
        (eightBits(view, at + 24) << 24);
    }
  }
}

/**
 * Returns a bit for each of eight voxels. The multiplication gathers bits 0, 8, 16 and 24, and the bits four above
 * each, into the top byte.
 */
function eightBits(view: DataView, at: number): number {
  const flags = solidBytes(view.getInt32(at, true)) | (solidBytes(view.getInt32(at + 4, true)) << 4);
  return Math.imul(flags, 0x01020408) >>> 24;
}

/** Finds the faces of a whole column at once, from its bits and its neighbour's. */
function findFaces(
  voxels: Uint8Array,
  drawn: Int32Array,
  shading: Uint8Array,
  face: number,
  { side, hidden }: MeshStyle,
): void {
  const axis = face >> 1;
  const sign = face & 1 ? 1 : -1;
  const outward = sign * STRIDES[axis];
  const beside = axis === 0 ? sign : sign * PADDED;
  const u = STRIDES[(axis + 1) % 3];
  const v = STRIDES[(axis + 2) % 3];
  const [keyX, keyY, keyZ] = KEY_STRIDES[axis];
  for (let z = 0; z < side; z++) {
    for (let x = 0, column = (z + 1) * PADDED + 1; x < side; x++, column++) {
      const bottom = column * PADDED + 1;
      let covered: number;
      if (axis !== 1) covered = solids[column + beside];
      else if (sign > 0) covered = (solids[column] >>> 1) | (isSolid(voxels[bottom + TILE]) << 31);
      else covered = (solids[column] << 1) | isSolid(voxels[bottom - 1]);
      if (hidden) covered |= hidden[(face * TILE + z) * TILE + x];

      for (let visible = drawn[column] & ~covered; visible !== 0; visible &= visible - 1) {
        const y = lowestBit(visible);
        const cell = x * keyX + y * keyY + z * keyZ;
        slices[cell >> 10] |= 1 << ((cell >> 5) & 31);
        rows[cell >> 5] |= 1 << (cell & 31);
        keys[cell] = voxels[bottom + y] | (LIGHTS[ringAround(shading, bottom + y + outward, u, v)] << 8);
      }
    }
  }
}

/** Returns a bit for each of the eight cells round one, counter-clockwise from (−u, −v). */
function ringAround(voxels: Uint8Array, at: number, u: number, v: number): number {
  return (
    isSolid(voxels[at - u - v]) |
    (isSolid(voxels[at - v]) << 1) |
    (isSolid(voxels[at + u - v]) << 2) |
    (isSolid(voxels[at + u]) << 3) |
    (isSolid(voxels[at + u + v]) << 4) |
    (isSolid(voxels[at + v]) << 5) |
    (isSolid(voxels[at - u + v]) << 6) |
    (isSolid(voxels[at - u]) << 7)
  );
}

/** The ambient occlusion for each ring of cells round the air in front of a face: two bits of light for each corner. */
const LIGHTS = Uint8Array.from({ length: 256 }, (_, ring) => {
  const cell = (i: number): number => (ring >> (i & 7)) & 1;
  let lights = 0;
  for (let corner = 0; corner < 8; corner += 2) {
    const sides = cell(corner - 1) + cell(corner + 1);
    lights |= (sides === 2 ? 0 : 3 - sides - cell(corner)) << corner;
  }
  return lights;
});

/**
 * Merges the faces in the scratch arrays into `output` from `start` on, and clears the arrays. Returns the new length.
 */
function mergeFaces(face: number, mergesLevel: boolean, start: number): number {
  const axis = face >> 1;
  // Height is along u on the faces across x, and along v on those across z.
  const widens = mergesLevel || axis === 0;
  const lengthens = mergesLevel || axis === 2;
  const stepU = STEPS[(axis + 1) % 3];
  const stepV = STEPS[(axis + 2) % 3];
  let length = start;
  for (let slice = 0; slice < TILE; slice++) {
    const plane = (face << 24) | ((slice + (face & 1)) * STEPS[axis]);
    for (let used = slices[slice]; used !== 0; used &= used - 1) {
      const v = lowestBit(used);
      const row = slice * TILE + v;
      for (let left = rows[row]; left !== 0;) {
        const u = lowestBit(left);
        const cell = (row << 5) + u;
        const key = keys[cell];
        let width = 1;
        for (let rest = widens ? (left >>> u) >>> 1 : 0; rest & 1 && keys[cell + width] === key; rest >>>= 1)
          width++;
        const run = (-1 >>> (32 - width)) << u;
        left &= ~run;
        let height = 1;
        for (; lengthens && v + height < TILE && (rows[row + height] & run) === run; height++) {
          if (!isWorthTaking(row + height, u, width, key)) break;
          rows[row + height] &= ~run;
        }
        output[length++] = plane + Math.imul(u, stepU) + Math.imul(v, stepV);
        output[length++] = key | (width << 16) | (height << 24);
      }
      rows[row] = 0;
    }
    slices[slice] = 0;
  }
  return length;
}

/**
 * Whether a quad should grow into a row. The faces there must all have its key, and must not be the middle of a longer
 * run, which would turn one quad into two.
 */
function isWorthTaking(row: number, from: number, width: number, key: number): boolean {
  for (let u = from; u < from + width; u++) if (keys[row * TILE + u] !== key) return false;
  return !has(row, from - 1, key) || !has(row, from + width, key);
}

function has(row: number, u: number, key: number): boolean {
  return u >= 0 && u < TILE && ((rows[row] >>> u) & 1) === 1 && keys[row * TILE + u] === key;
}

/** Returns 1 or 0, with no branch. */
function isSolid(voxel: number): number {
  return (voxel + 255) >> 8;
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
