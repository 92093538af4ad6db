import { add, clamp, cross, dot, normalize, scale, type Vec3 } from '../vector';
import { pointOnFace, rayOnFace } from './cube-map';

/** What a globe reads of the grid that owns it. */
interface Columns {
  faceSize: readonly [number, number];
  columnCount: number;
  tileCount: number;
  xOf(column: number): number;
  zOf(column: number): number;
  columnAt(x: number, z: number): number;
  columnsOf(tile: number): number[];
  faceAt(x: number, z: number): number;
  cornerOf(face: number): [x: number, z: number];
}

/** The length of a unit ray when it is stored as three 16-bit integers. */
export const RAY_UNIT = 32767;

/** A flat, equal-area map around one column. It gives the offset of another column along that one's x and z. */
export type Chart = (column: number) => readonly [dx: number, dz: number];

/** Where the columns of a planet are in space. Its grid knows which of them touch. */
export class Globe {
  /** How many columns lie along the edge of a face. */
  readonly side: number;
  /** The radius of the sphere on which each column has an area of 1. Distances are chords of that sphere. */
  readonly radius: number;
  private cachedRays?: Int16Array;
  private cachedTiles?: { middle: Vec3; reach: number }[];

  constructor(private readonly grid: Columns) {
    this.side = grid.faceSize[0];
    this.radius = this.side * Math.sqrt(6 / (4 * Math.PI));
  }

  /** The ray OQ of each column, as three integers, from which every machine gets the same biases and brushes. */
  get rays(): Int16Array {
    if (this.cachedRays) return this.cachedRays;
    const { grid } = this;
    const rays = new Int16Array(3 * grid.columnCount);
    for (let column = 0; column < grid.columnCount; column++) {
      const ray = this.rayAt(grid.xOf(column) + 0.5, grid.zOf(column) + 0.5);
      for (let axis = 0; axis < 3; axis++) rays[3 * column + axis] = Math.round(ray[axis] * RAY_UNIT);
    }
    return (this.cachedRays = rays);
  }

  /** The unit ray through the middle of a column. */
  rayOf(column: number): Vec3 {
    const { rays } = this;
    return normalize([rays[3 * column], rays[3 * column + 1], rays[3 * column + 2]]);
  }

  /** The unit ray through any point. For one on an edge, or a little past it, name the face. */
  rayAt(x: number, z: number, face = this.grid.faceAt(x, z)): Vec3 {
    const [left, near] = this.grid.cornerOf(face);
    return rayOnFace(face, (2 * (x - left)) / this.side - 1, (2 * (z - near)) / this.side - 1);
  }

  /** The point that a unit ray passes through. Rounded down, it is a column of the right face. */
  locate(ray: Vec3): [x: number, z: number] {
    const [face, u, v] = pointOnFace(ray);
    const [left, near] = this.grid.cornerOf(face);
    const along = (value: number): number => clamp(((value + 1) * this.side) / 2, 0, this.side - 1e-6);
    return [left + along(u), near + along(v)];
  }

  columnUnder(ray: Vec3): number {
    const [x, z] = this.locate(ray);
    return this.grid.columnAt(Math.floor(x), Math.floor(z));
  }

  /** Right-angled unit vectors at a point: along its face's x, straight up, and as near along z as that leaves. */
  frameAt(x: number, z: number): [alongX: Vec3, up: Vec3, alongZ: Vec3] {
    const face = this.grid.faceAt(x, z);
    return frameOf(
      this.rayAt(x, z),
      add(this.rayAt(x + 0.25, z, face), scale(this.rayAt(x - 0.25, z, face), -1)),
    );
  }

  chartAround(middle: number): Chart {
    const { grid, radius } = this;
    const [alongX, up, alongZ] = frameOf(
      this.rayOf(middle),
      this.frameAt(grid.xOf(middle) + 0.5, grid.zOf(middle) + 0.5)[0],
    );
    return (column) => {
      if (column === middle) return [0, 0];
      const ray = this.rayOf(column);
      const nearness = 1 + dot(ray, up);
      if (nearness < 1e-9) return [2 * radius, 0];
      const stretch = radius * Math.sqrt(2 / nearness);
      return [stretch * dot(ray, alongX), stretch * dot(ray, alongZ)];
    };
  }

  distance(a: number, b: number): number {
    return this.chord(this.rayOf(a), this.rayOf(b));
  }

  /** Lists in order the tiles that have a column within a distance of this one, and perhaps a few more. */
  tilesNear(column: number, distance: number): number[] {
    const ray = this.rayOf(column);
    return this.tiles.flatMap(({ middle, reach }, tile) =>
      this.chord(ray, middle) <= distance + reach ? [tile] : [],
    );
  }

  /** Lists the columns within a distance of the middle one, and perhaps a few more. */
  columnsNear(
    middle: number,
    distance: number,
    tiles: readonly number[] = this.tilesNear(middle, distance),
  ): number[] {
    const { rays } = this;
    const [x, y, z] = this.rayOf(middle);
    const min = RAY_UNIT * (1 - (distance * distance) / (2 * this.radius * this.radius)) - 2;
    return tiles.flatMap((tile) =>
      this.grid
        .columnsOf(tile)
        .filter(
          (column) => x * rays[3 * column] + y * rays[3 * column + 1] + z * rays[3 * column + 2] >= min,
        ),
    );
  }

  private get tiles(): { middle: Vec3; reach: number }[] {
    return (this.cachedTiles ??= Array.from({ length: this.grid.tileCount }, (_, tile) => {
      const columns = this.grid.columnsOf(tile);
      const middle = this.rayOf(columns[16 * 33]);
      const corners = [0, 31, 31 * 32, 31 * 33].map((i) => this.chord(middle, this.rayOf(columns[i])));
      return { middle, reach: Math.max(...corners) + 1 };
    }));
  }

  private chord(a: Vec3, b: Vec3): number {
    return this.radius * Math.sqrt(Math.max(0, 2 - 2 * dot(a, b)));
  }
}

function frameOf(up: Vec3, towardX: Vec3): [Vec3, Vec3, Vec3] {
  const alongZ = normalize(cross(towardX, up));
  return [cross(up, alongZ), up, alongZ];
}
