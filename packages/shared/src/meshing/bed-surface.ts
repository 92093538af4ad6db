/**
 * Meshes a tile's fine bed as a smooth surface through the middles of its columns, at the heights that the water feels.
 *
 * A corner where four joined columns meet is "smooth", and has one quad between their middles. At any other corner each
 * column has a quarter of its top, and an upright skirt on each side where the surface ends. On a slope the surface dips
 * under the top of a column's voxels, so those are trimmed down to a base that is under all of it.
 */
import { AIR } from '../voxels/chunk';
import { TILE, TILE_COLUMNS } from '../world/grid';
import { areJoined, BED_SIDE, bedIndex, type BedPatch } from './bed-patch';
import type { BedVertex } from './bed-quads';
import type { MeshStyle } from './greedy';
import { PADDED } from './neighbourhood';

/** A coarse quad that is this close to the true surface along an edge leaves no gap that could be seen. */
const UNSEEN_GAP = 1 / 256;

/** The least distance between the surface and the roof of a cave under it, in voxels. */
const ROOF_GAP = 1 / 16;

/** The number of each upright face of a voxel, and the step to the column that it looks at. */
const SIDES = [
  { face: 0, dx: -1, dz: 0 },
  { face: 1, dx: 1, dz: 0 },
  { face: 4, dx: 0, dz: -1 },
  { face: 5, dx: 0, dz: 1 },
];
const TOP_FACE = 3;

/** The corners of a square, counter-clockwise from above. */
const SQUARE = [
  [0, 0],
  [0, 1],
  [1, 1],
  [1, 0],
];

export class BedSurface {
  private readonly heights: Float32Array;
  /** Holds 1 for each column whose corner toward +x and +z is smooth. */
  private readonly smooth = new Uint8Array(BED_SIDE * BED_SIDE);
  /** The height that each column's voxels are trimmed to. */
  private readonly bases = new Int16Array(BED_SIDE * BED_SIDE);

  /** `scale` is the number of columns along the side of a cell of the voxels' mesh, and of a quad where it is smooth. */
  constructor(
    private readonly patch: BedPatch,
    private readonly scale = 1,
  ) {
    const { smooth, bases } = this;
    this.heights = patch.heights;
    for (let z = -2; z <= TILE; z++) {
      for (let x = -2, at = bedIndex(x, z); x <= TILE; x++, at++) {
        const far = at + 1 + BED_SIDE;
        smooth[at] = Number(
          this.joins(at, 1) && this.joins(at, BED_SIDE) && this.joins(far, -1) && this.joins(far, -BED_SIDE),
        );
      }
    }
    for (let z = -1; z <= TILE; z++) {
      for (let x = -1, at = bedIndex(x, z); x <= TILE; x++, at++)
        if (this.heights[at] > 0)
          bases[at] = Math.max(Math.ceil(this.lowestOf(at)) - 1, patch.undersides[at]);
    }
    if (scale > 1) this.levelBases();
  }

  /**
   * Empties the cells between each column's base and its bed, in the neighbourhood of a chunk that starts at `bottom`.
   * Returns the style to mesh it with, which leaves out the faces under the surface.
   */
  trim(neighbourhood: Uint8Array, bottom: number, style: MeshStyle): MeshStyle {
    for (let z = -1, start = 0; z <= TILE; z++) {
      for (let x = -1, at = bedIndex(x, z); x <= TILE; x++, at++, start += PADDED) {
        const end = Math.min(Math.floor(this.heights[at]) - bottom + 1, PADDED);
        for (let y = Math.max(this.bases[at] - bottom + 1, 0); y < end; y++) neighbourhood[start + y] = AIR;
      }
    }
    return { ...style, hidden: this.hiddenFaces(bottom) };
  }

  private hiddenFaces(bottom: number): Int32Array {
    const { bases, scale } = this;
    const hidden = new Int32Array(6 * TILE_COLUMNS);
    const bitsBetween = (from: number, to: number): number =>
      bitsUnder(to - bottom) & ~bitsUnder(from - bottom);
    for (let z = 0; z < TILE; z += scale) {
      for (let x = 0; x < TILE; x += scale) {
        const [first, cell] = [bedIndex(x, z), (z * TILE + x) / scale];
        if (this.heights[first] > 0 && this.isSmooth(x, z, scale - 1))
          hidden[TOP_FACE * TILE_COLUMNS + cell] = bitsBetween(bases[first] - 1, bases[first]);
        for (const { face, dx, dz } of SIDES) {
          const [outward, along] = [dx + dz * BED_SIDE, dx === 0 ? 1 : BED_SIDE];
          const edge = first + Math.max(outward, 0) * (scale - 1);
          let lowest = bases[edge];
          let isJoined = true;
          for (let i = 0, at = edge; i < scale; i++, at += along) {
            isJoined &&= this.joins(at, outward);
            lowest = Math.min(lowest, bases[at + outward]);
          }
          if (isJoined) hidden[face * TILE_COLUMNS + cell] = bitsBetween(lowest, bases[edge]);
        }
      }
    }
    return hidden;
  }

  /** Lists four vertices for each quad, counter-clockwise from outside, from the tile's corner. */
  mesh(): BedVertex[] {
    const { scale } = this;
    const vertices: BedVertex[] = [];
    for (let z = 0; z < TILE; z += scale) {
      for (let x = 0; x < TILE; x += scale) {
        if (this.isSmooth(x, z, scale)) this.addCell(vertices, x, z, scale);
        else
          for (let j = z; j < z + scale; j++)
            for (let i = x; i < x + scale; i++) if (this.isSmooth(i, j, 1)) this.addCell(vertices, i, j, 1);
      }
    }
    for (let z = 0; z < TILE; z++) {
      for (let x = 0; x < TILE; x++) {
        const at = bedIndex(x, z);
        if (this.heights[at] === 0) continue;
        for (const [i, j] of SQUARE)
          if (!this.smooth[bedIndex(x + i - 1, z + j - 1)])
            this.addQuarter(vertices, x, z, 2 * i - 1, 2 * j - 1);
        if (scale === 1) this.closeCaves(vertices, x, z);
      }
    }
    return vertices;
  }

  private joins(at: number, step: number): boolean {
    return areJoined(this.heights[at], this.heights[at + step]);
  }

  /** Whether a square of corners is smooth, from the one toward +x and +z of a column on. */
  private isSmooth(x: number, z: number, side: number): boolean {
    for (let j = z; j < z + side; j++)
      for (let i = x; i < x + side; i++) if (!this.smooth[bedIndex(i, j)]) return false;
    return true;
  }

  /** The surface's height at the middle of a column's side. */
  private sideHeight(at: number, step: number): number {
    const { heights } = this;
    return this.joins(at, step) ? (heights[at] + heights[at + step]) / 2 : heights[at];
  }

  /** The surface's height at a column's corner: the mean of the columns that are joined to it round that corner. */
  private cornerHeight(at: number, stepX: number, stepZ: number): number {
    const { heights } = this;
    const far = at + stepX + stepZ;
    const nearX = this.joins(at, stepX);
    const nearZ = this.joins(at, stepZ);
    const farX = this.joins(far, -stepZ);
    const farZ = this.joins(far, -stepX);
    const hasFar = Number((nearX && farX) || (nearZ && farZ));
    const hasX = Number(nearX || (hasFar && farX));
    const hasZ = Number(nearZ || (hasFar && farZ));
    const sum = heights[at] + hasX * heights[at + stepX] + hasZ * heights[at + stepZ] + hasFar * heights[far];
    return sum / (1 + hasX + hasZ + hasFar);
  }

  private lowestOf(at: number): number {
    let lowest = this.heights[at];
    for (let stepX = -1; stepX <= 1; stepX += 2) {
      lowest = Math.min(lowest, this.sideHeight(at, stepX), this.sideHeight(at, stepX * BED_SIDE));
      lowest = Math.min(
        lowest,
        this.cornerHeight(at, stepX, -BED_SIDE),
        this.cornerHeight(at, stepX, BED_SIDE),
      );
    }
    return lowest;
  }

  /** A coarse cell of voxels is as high as its highest column, so all its columns take the lowest base among them. */
  private levelBases(): void {
    const { bases, heights, scale } = this;
    const lowest = new Int16Array(TILE_COLUMNS).fill(0x7fff);
    const forEachBed = (visit: (at: number, cell: number) => void): void => {
      for (let z = 0; z < TILE; z++) {
        for (let x = 0, at = bedIndex(x, z); x < TILE; x++, at++)
          if (heights[at] > 0) visit(at, (z & -scale) * TILE + (x & -scale));
      }
    };
    forEachBed((at, cell) => (lowest[cell] = Math.min(lowest[cell], bases[at])));
    forEachBed((at, cell) => (bases[at] = lowest[cell]));
  }

  /** The surface's rise over one column along an axis, from the sides on which it goes on. */
  private slopeOf(at: number, step: number): number {
    const halves = Number(this.joins(at, step)) + Number(this.joins(at, -step));
    return halves && (2 * (this.sideHeight(at, step) - this.sideHeight(at, -step))) / halves;
  }

  private middleOf(x: number, z: number): BedVertex {
    const at = bedIndex(x, z);
    const slopeX = this.slopeOf(at, 1);
    const slopeZ = this.slopeOf(at, BED_SIDE);
    const length = Math.sqrt(1 + slopeX * slopeX + slopeZ * slopeZ);
    return {
      x: x + 0.5,
      y: this.heights[at],
      z: z + 0.5,
      voxel: this.patch.voxels[at],
      normalX: -slopeX / length,
      normalZ: -slopeZ / length,
      isShaded: false,
    };
  }

  /** Adds one quad for a smooth square. A coarse one is stitched to the true surface wherever a finer one may meet it. */
  private addCell(vertices: BedVertex[], x: number, z: number, side: number): void {
    const corners = SQUARE.map(([i, j]) => this.middleOf(x + i * side, z + j * side));
    vertices.push(...corners);
    for (let edge = 0; edge < corners.length && side > 1; edge++) {
      const [from, to] = [corners[edge], corners[(edge + 1) % corners.length]];
      const [alongX, alongZ] = [(to.x - from.x) / side, (to.z - from.z) / side];
      const [besideX, besideZ] = [x - alongZ * side, z + alongX * side];
      const isInTile = Math.min(besideX, besideZ) >= 0 && Math.max(besideX, besideZ) < TILE;
      if (isInTile && this.isSmooth(besideX, besideZ, side)) continue;
      const fine = Array.from({ length: side + 1 }, (_, i) =>
        this.middleOf(from.x - 0.5 + i * alongX, from.z - 0.5 + i * alongZ),
      );
      const coarse = fine.map((vertex, i) => ({ ...vertex, y: from.y + ((to.y - from.y) * i) / side }));
      const isApart = (i: number): boolean => Math.abs(fine[i].y - coarse[i].y) > UNSEEN_GAP;
      for (let i = 0; i < side; i++)
        if (isApart(i) || isApart(i + 1)) vertices.push(coarse[i + 1], coarse[i], fine[i], fine[i + 1]);
    }
  }

  /** Adds the quarter of a column's top that lies toward one corner, and its skirts. The signs are 1 or −1. */
  private addQuarter(vertices: BedVertex[], x: number, z: number, signX: number, signZ: number): void {
    const at = bedIndex(x, z);
    const [stepX, stepZ] = [signX, signZ * BED_SIDE];
    const walls = this.patch.walls[at];
    const [hasWallX, hasWallZ] = [(walls & (signX < 0 ? 1 : 2)) !== 0, (walls & (signZ < 0 ? 4 : 8)) !== 0];
    const middle = this.middleOf(x, z);
    const [edgeX, edgeZ] = [middle.x + signX / 2, middle.z + signZ / 2];
    const sideX = { ...middle, x: edgeX, y: this.sideHeight(at, stepX), isShaded: hasWallX };
    const sideZ = { ...middle, z: edgeZ, y: this.sideHeight(at, stepZ), isShaded: hasWallZ };
    const corner = {
      ...sideX,
      z: edgeZ,
      y: this.cornerHeight(at, stepX, stepZ),
      isShaded: hasWallX || hasWallZ,
    };
    const addQuad = (...quad: BedVertex[]): void =>
      void vertices.push(...(signX === signZ ? quad : quad.reverse()));
    const addSkirt = (from: BedVertex, to: BedVertex, normalX: number, normalZ: number): void => {
      const [first, second] = [from, to].map((vertex) => ({ ...vertex, normalX, normalZ, isShaded: false }));
      addQuad({ ...first, y: this.bases[at] }, first, second, { ...second, y: this.bases[at] });
    };
    addQuad(middle, sideZ, corner, sideX);
    // Where two quarters meet the side of one whole quad, a sliver between them keeps pixels from leaking through.
    if (signX > 0 && this.smooth[bedIndex(x, z - (signZ > 0 ? 1 : 0))]) {
      const beyond = this.middleOf(x + 1, z);
      addQuad(middle, sideX, beyond, beyond);
    }
    if (signZ > 0 && this.smooth[bedIndex(x - (signX > 0 ? 1 : 0), z)]) {
      const beyond = this.middleOf(x, z + 1);
      addQuad(sideZ, middle, beyond, beyond);
    }
    if (!this.joins(at, stepX)) addSkirt(sideX, corner, signX, 0);
    if (!this.joins(at, stepZ)) addSkirt(corner, sideZ, 0, signZ);
  }

  /** Puts back the roof and the walls of any cave that trimming has opened in a column. They stay under the surface. */
  private closeCaves(vertices: BedVertex[], x: number, z: number): void {
    const at = bedIndex(x, z);
    const [base, { undersides }] = [this.bases[at], this.patch];
    const under = (height: number, i: number, j: number): BedVertex => ({
      ...this.middleOf(x, z),
      x: x + i,
      y: Math.max(0, Math.min(height, this.cornerHeight(at, 2 * i - 1, (2 * j - 1) * BED_SIDE) - ROOF_GAP)),
      z: z + j,
      isShaded: true,
    });
    if (base > 0 && base === undersides[at]) for (const [i, j] of SQUARE) vertices.push(under(base, j, i));
    for (let edge = 0; edge < SQUARE.length; edge++) {
      const [from, to] = [SQUARE[edge], SQUARE[(edge + 1) % SQUARE.length]];
      const [normalX, normalZ] = [from[1] - to[1], to[0] - from[0]];
      const step = normalX + normalZ * BED_SIDE;
      const roof = undersides[at + step];
      if (roof <= base || !this.joins(at, step)) continue;
      const wall = [
        under(roof, to[0], to[1]),
        under(roof, from[0], from[1]),
        under(base, from[0], from[1]),
        under(base, to[0], to[1]),
      ];
      for (const vertex of wall) vertices.push({ ...vertex, normalX, normalZ });
    }
  }
}

/** A word with a bit set for each of a chunk's layers that is under this one. */
function bitsUnder(layer: number): number {
  return layer >= TILE ? -1 : ~(-1 << Math.max(layer, 0));
}
