/**
 * The mesh of a patch of sand: a surface through the middles of its columns, like a fine bed's. It says only which
 * basins each vertex stands on. Heights come from the GPU as it is drawn, so the mesh lasts until an edit reshapes the
 * firm ground.
 *
 * Where the firm ground of four columns is one surface, one quad lies between their middles. Anywhere else each column
 * has a quarter of its own, since only the shader knows whether the sand has buried the step.
 */
import { areJoined } from '@spillway/shared/meshing/bed-patch';
import { mix } from '@spillway/shared/mix';
import type { Task } from '@spillway/shared/task';
import { fineBedIn, type VoxelSource } from '@spillway/shared/voxels/voxels';
import { ceilingOf, END, floorOf, type Slots } from '@spillway/shared/water/slots';
import { ONE } from '@spillway/shared/water/units';
import { NONE, TILE } from '@spillway/shared/world/grid';
import { texelOf } from '../../engine/surface';
import type { Extent } from '../water/water-patches';

/**
 * The kinds of vertex: one of the surface; the top or the foot of the sand's upright side; or the foot of the skirt that
 * hides the crack between a coarse patch and its neighbour.
 */
export const SandVertex = { Surface: 0, SideTop: 1, SideFoot: 2, SkirtFoot: 3 } as const;
/** The texel of a basin that is not there. */
export const NO_TEXEL = -1;

export interface SandMesh {
  /** Each vertex's x, its face of the world, and its z. */
  positions: Float32Array;
  /** The texels of the basins that touch each vertex: its own, across x, across z, and diagonal. */
  basins: Float32Array;
  /** The texels at the corners of a rectangle round each vertex, which give its slope: along x first, from the lowest. */
  ring: Float32Array;
  /**
   * Four bytes for each vertex. The first has a bit for each of its eight texels, which is set where that basin's firm
   * ground is one surface with its own. The second is its kind, plus four times the direction that a side faces. The
   * last two are the size of its ring along x and z, in columns.
   */
  traits: Uint8Array;
  indices: Uint16Array | Uint32Array;
}

export interface FirmGround {
  basins: Slots;
  voxels: VoxelSource;
}

/** The corners of a square, counter-clockwise from above. */
const SQUARE = [
  [0, 0],
  [0, 1],
  [1, 1],
  [1, 0],
];

export function buildSandMesh(ground: FirmGround, extent: Extent): Task<SandMesh> {
  const builder = extent.stride === 1 ? new FineBuilder(ground, extent) : new CoarseBuilder(ground, extent);
  return builder.build();
}

/** Hashes the basins of the first tile of an extent and of its border, which are all that a fine mesh is built from. */
export function hashFirmGround({ basins, voxels }: FirmGround, { x, z, endX, endZ }: Extent): number {
  const first = basins.grid.columnAt(x, z);
  let hash = 0;
  for (let at = 0; at < SIDE * SIDE; at++) {
    const [i, j] = [(at % SIDE) - 1, Math.floor(at / SIDE) - 1];
    const isInside = i >= 0 && j >= 0 && i < Math.min(TILE, endX - x) && j < Math.min(TILE, endZ - z);
    let basin = isInside ? first + j * TILE + i : basins.grid.columnFrom(first, i, j);
    if (basin === NONE) continue;
    hash ^= Number(fineBedIn(voxels, basin) > 0);
    do hash = mix(mix(hash ^ basin) ^ basins.shape[basin]);
    while ((basin = basins.next[basin]) !== END);
  }
  return hash;
}

/** All builders share these arrays, because growing new ones would take longer than filling them. */
const scratch: Record<keyof SandMesh, number[]> = {
  positions: [],
  basins: [],
  ring: [],
  traits: [],
  indices: [],
};

abstract class Builder {
  protected readonly slots: Slots;
  protected readonly face: number;
  private vertexCount = 0;
  private indexCount = 0;

  constructor(
    ground: FirmGround,
    protected readonly extent: Extent,
  ) {
    this.slots = ground.basins;
    this.face = this.slots.grid.faceAt(extent.x, extent.z);
  }

  *build(): Task<SandMesh> {
    yield* this.addAll();
    const { vertexCount, indexCount } = this;
    const fill = <Typed extends SandMesh[keyof SandMesh]>(array: Typed, from: number[]): Typed => {
      for (let i = 0; i < array.length; i++) array[i] = from[i];
      return array;
    };
    return {
      positions: fill(new Float32Array(3 * vertexCount), scratch.positions),
      basins: fill(new Float32Array(4 * vertexCount), scratch.basins),
      ring: fill(new Float32Array(4 * vertexCount), scratch.ring),
      traits: fill(new Uint8Array(4 * vertexCount), scratch.traits),
      indices: fill(new (vertexCount < 0xffff ? Uint16Array : Uint32Array)(indexCount), scratch.indices),
    };
  }

  protected abstract addAll(): Task<void>;

  /** Adds a vertex of the surface, and returns its index. `eight` holds the basins that touch it, and then its ring. */
  protected addVertex(
    x: number,
    z: number,
    eight: number[],
    joins: number,
    ringX: number,
    ringZ: number,
  ): number {
    const { positions, basins, ring, traits } = scratch;
    const vertex = this.vertexCount++;
    positions[3 * vertex] = x;
    positions[3 * vertex + 1] = this.face;
    positions[3 * vertex + 2] = z;
    for (let i = 0; i < 8; i++)
      (i < 4 ? basins : ring)[4 * vertex + (i & 3)] =
        eight[i] === NONE ? NO_TEXEL : texelOf(this.slots, eight[i]);
    traits[4 * vertex] = joins;
    traits[4 * vertex + 1] = SandVertex.Surface;
    traits[4 * vertex + 2] = ringX;
    traits[4 * vertex + 3] = ringZ;
    return vertex;
  }

  /** Adds a vertex like another, but of this kind. */
  protected addCopy(original: number, kind: number): number {
    const vertex = this.vertexCount++;
    for (const [array, size] of COPIED)
      for (let i = 0; i < size; i++) array[size * vertex + i] = array[size * original + i];
    scratch.traits[4 * vertex + 1] = kind;
    return vertex;
  }

  protected addTriangle(a: number, b: number, c: number, isFlipped = false): void {
    const { indices } = scratch;
    indices[this.indexCount++] = a;
    indices[this.indexCount++] = isFlipped ? c : b;
    indices[this.indexCount++] = isFlipped ? b : c;
  }

  /** The vertices run counter-clockwise from outside, or clockwise if `isFlipped`. */
  protected addQuad([a, b, c, d]: number[], isFlipped = false): void {
    this.addTriangle(a, b, c, isFlipped);
    this.addTriangle(a, c, d, isFlipped);
  }
}

const COPIED = [
  [scratch.positions, 3],
  [scratch.basins, 4],
  [scratch.ring, 4],
  [scratch.traits, 4],
] as const;

/** Builds the sand under the open sky, from a sample of the columns. */
class CoarseBuilder extends Builder {
  protected *addAll(): Task<void> {
    const { x, z, endX, endZ, stride } = this.extent;
    const { grid } = this.slots;
    const [[left, near], [width, depth]] = [grid.cornerOf(this.face), grid.faceSize];
    const columnAt = (atX: number, atZ: number): number =>
      grid.columnAt(
        Math.max(left, Math.min(atX, left + width - 1)),
        Math.max(near, Math.min(atZ, near + depth - 1)),
      );
    const [countX, countZ] = [endX - x, endZ - z].map((length) => Math.ceil(length / stride));
    const reach = stride / 2;
    for (let j = 0; j <= countZ; j++) {
      for (let i = 0; i <= countX; i++) {
        const [atX, atZ] = [Math.min(x + i * stride, endX), Math.min(z + j * stride, endZ)];
        const ring = [0, 1, 2, 3].map((n) =>
          columnAt(atX + (n & 1 ? reach : -reach), atZ + (n & 2 ? reach : -reach)),
        );
        this.addVertex(atX, atZ, [columnAt(atX, atZ), NONE, NONE, NONE, ...ring], 0xf1, stride, stride);
      }
      yield;
    }
    for (let j = 0; j < countZ; j++) {
      for (let i = 0; i < countX; i++) {
        const corners = SQUARE.map(([di, dj]) => (j + dj) * (countX + 1) + i + di);
        this.addQuad(corners);
        [i === 0, j === countZ - 1, i === countX - 1, j === 0].forEach((isOnBorder, side) => {
          if (!isOnBorder) return;
          const [from, to] = [corners[side], corners[(side + 1) & 3]];
          this.addQuad([
            to,
            from,
            this.addCopy(from, SandVertex.SkirtFoot),
            this.addCopy(to, SandVertex.SkirtFoot),
          ]);
        });
      }
    }
  }
}

/** A tile with a border of one column is this many columns wide. */
const SIDE = TILE + 2;

/** Builds the sand of every basin of one tile. A place is an index into the tile and its border. */
class FineBuilder extends Builder {
  private readonly columns = new Int32Array(SIDE * SIDE);
  /** The height of each place's fine bed in voxels, or 0. */
  private readonly beds = new Float64Array(SIDE * SIDE);
  /** The vertices in the middles of basins, and on their sides, that have been added. */
  private readonly known = new Map<number, number>();

  constructor(ground: FirmGround, extent: Extent) {
    super(ground, extent);
    const { grid } = this.slots;
    const first = grid.columnAt(extent.x, extent.z);
    for (let at = 0; at < SIDE * SIDE; at++) {
      const [x, z] = [(at % SIDE) - 1, Math.floor(at / SIDE) - 1];
      const column = (this.columns[at] = this.isInside(at)
        ? first + z * TILE + x
        : grid.columnFrom(first, x, z));
      if (column !== NONE) this.beds[at] = fineBedIn(ground.voxels, column);
    }
  }

  protected *addAll(): Task<void> {
    for (let at = 0; at < SIDE * SIDE; at++) {
      if (this.isInside(at)) this.addColumn(at);
      if (at % SIDE === 0) yield;
    }
  }

  private addColumn(at: number): void {
    let basin = this.columns[at];
    do {
      for (const [i, j] of SQUARE) {
        const [signX, signZ] = [2 * i - 1, 2 * j - 1];
        if (!this.isSmooth(at, basin, signX, signZ * SIDE)) this.addQuarter(at, basin, signX, signZ);
        else if (i + j === 2)
          this.addQuad(
            [0, SIDE, SIDE + 1, 1].map((step) => this.middleOf(at + step, this.beside(at, basin, step))),
          );
      }
      basin = this.slots.next[basin];
    } while (basin !== END);
  }

  private isInside(at: number): boolean {
    const { x, z, endX, endZ } = this.extent;
    const [i, j] = [at % SIDE, Math.floor(at / SIDE)];
    return i > 0 && j > 0 && i <= endX - x && j <= endZ - z;
  }

  /** Whether the firm ground of a basin is one surface with that of another, which is `step` places on. */
  private joins(at: number, basin: number, step: number, other: number): boolean {
    if (basin === NONE || other === NONE) return false;
    const { beds, slots } = this;
    const floor = floorOf(slots.shape[basin]) / ONE;
    const otherFloor = floorOf(slots.shape[other]) / ONE;
    const areOnBed = floor === beds[at] && otherFloor === beds[at + step];
    return floor === otherFloor || (areOnBed && areJoined(floor, otherFloor));
  }

  /** Returns the basin `step` places on that a basin's sand would meet: one that it joins, or else the nearest open one. */
  private beside(at: number, basin: number, step: number): number {
    const { shape, next } = this.slots;
    let other = this.columns[at + step];
    let [nearest, distance] = [NONE, Infinity];
    if (other === NONE) return NONE;
    const floor = floorOf(shape[basin]);
    do {
      if (this.joins(at, basin, step, other)) return other;
      const otherFloor = floorOf(shape[other]);
      const isOpen = otherFloor < ceilingOf(shape[basin]) && floor < ceilingOf(shape[other]);
      if (isOpen && Math.abs(otherFloor - floor) < distance)
        [nearest, distance] = [other, Math.abs(otherFloor - floor)];
      other = next[other];
    } while (other !== END);
    return nearest;
  }

  /** Whether one quad of this patch covers a basin's corner. */
  private isSmooth(at: number, basin: number, stepX: number, stepZ: number): boolean {
    if (!this.isInside(at + stepX + stepZ)) return false;
    const acrossX = this.beside(at, basin, stepX);
    const acrossZ = this.beside(at, basin, stepZ);
    if (!this.joins(at, basin, stepX, acrossX) || !this.joins(at, basin, stepZ, acrossZ)) return false;
    const diagonal = this.beside(at + stepX, acrossX, stepZ);
    return (
      this.joins(at + stepX, acrossX, stepZ, diagonal) && this.joins(at + stepZ, acrossZ, stepX, diagonal)
    );
  }

  private middleOf(at: number, basin: number): number {
    return this.vertexOf(at, basin, 0, 0);
  }

  /** Returns a basin's vertex in its middle, on a side or at a corner. Each sign is −1, 0 or 1. */
  private vertexOf(at: number, basin: number, signX: number, signZ: number): number {
    const key = basin * 9 + 3 * signZ + signX + 4;
    let vertex = this.known.get(key);
    if (vertex === undefined) this.known.set(key, (vertex = this.addBasinVertex(at, basin, signX, signZ)));
    return vertex;
  }

  private addBasinVertex(at: number, basin: number, signX: number, signZ: number): number {
    const [stepX, stepZ] = [signX, signZ * SIDE];
    const [left, right] = [signX > 0 ? 0 : -1, signX < 0 ? 0 : 1];
    const [near, far] = [signZ > 0 ? 0 : -SIDE, signZ < 0 ? 0 : SIDE];
    const touching = [0, stepX, stepZ, stepX && stepZ && stepX + stepZ];
    const steps = [...touching, left + near, right + near, left + far, right + far];
    const eight = steps.map((step, i) =>
      i > 0 && i < 4 && step === 0 ? NONE : this.beside(at, basin, step),
    );
    const [, acrossX, acrossZ, diagonal] = eight;
    // A basin counts as joined if a way round the corner leads to it, so that all of a surface agree on who they are.
    const nearX = this.joins(at, basin, stepX, acrossX);
    const nearZ = this.joins(at, basin, stepZ, acrossZ);
    const farX = this.joins(at + stepX, acrossX, stepZ, diagonal);
    const farZ = this.joins(at + stepZ, acrossZ, stepX, diagonal);
    const hasFar = (nearX && farX) || (nearZ && farZ);
    let joins =
      1 |
      (Number(nearX || (hasFar && farX)) << 1) |
      (Number(nearZ || (hasFar && farZ)) << 2) |
      (Number(hasFar) << 3);
    for (let i = 4; i < 8; i++) joins |= Number(this.joins(at, basin, steps[i], eight[i])) << i;
    const x = this.extent.x + (at % SIDE) + (signX - 1) / 2;
    const z = this.extent.z + Math.floor(at / SIDE) + (signZ - 1) / 2;
    return this.addVertex(x, z, eight, joins, right - left, (far - near) / SIDE);
  }

  /** Adds the quarter of a basin's top that lies toward one corner, and its sides. */
  private addQuarter(at: number, basin: number, signX: number, signZ: number): void {
    const middle = this.middleOf(at, basin);
    const sideX = this.vertexOf(at, basin, signX, 0);
    const sideZ = this.vertexOf(at, basin, 0, signZ);
    const corner = this.vertexOf(at, basin, signX, signZ);
    const isFlipped = signX !== signZ;
    const addSide = (from: number, to: number, step: number, direction: number): void => {
      if (this.joins(at, basin, step, this.beside(at, basin, step))) return;
      const [top, foot] = [SandVertex.SideTop + 4 * direction, SandVertex.SideFoot + 4 * direction];
      const quad = [
        this.addCopy(from, foot),
        this.addCopy(from, top),
        this.addCopy(to, top),
        this.addCopy(to, foot),
      ];
      this.addQuad(quad, isFlipped);
    };
    this.addQuad([middle, sideZ, corner, sideX], isFlipped);
    addSide(sideX, corner, signX, signX > 0 ? 0 : 2);
    addSide(corner, sideZ, signZ * SIDE, signZ > 0 ? 1 : 3);
    // Where two quarters meet the side of one whole quad, a sliver between them keeps pixels from leaking through.
    if (signX > 0 && this.isSmooth(at, basin, 1, -signZ * SIDE))
      this.addTriangle(middle, sideX, this.middleOf(at + 1, this.beside(at, basin, 1)), isFlipped);
    if (signZ > 0 && this.isSmooth(at, basin, -signX, SIDE))
      this.addTriangle(sideZ, middle, this.middleOf(at + SIDE, this.beside(at, basin, SIDE)), isFlipped);
  }
}
