/** Turns a world's sand into triangles, in drawn space: its smooth top, and an upright skirt wherever that ends. */
import { Triangles } from '../../meshing/triangles';
import { bedSpanOf, bindingOf } from '../../sand/layer';
import { SandSurface } from '../../sand/surface';
import { ceilingOf, floorOf } from '../../water/slots';
import { FLOOR_STEPS, ONE } from '../../water/units';
import { NONE } from '../../world/grid';
import type { World } from '../../world/world';

/** A column's corners, counter-clockwise from above, each with the direction of the side that follows it. */
const CORNERS = [
  { x: 0, z: 0, direction: 2 },
  { x: 0, z: 1, direction: 1 },
  { x: 1, z: 1, direction: 0 },
  { x: 1, z: 0, direction: 3 },
];
/** A column gets a vertex in its middle if its bed is further than this from the mean of its corners, as on a crest. */
const CREST = 1 / 32;

/** The triangles of one binding. Columns that meet at the same height share a vertex, so a viewer can shade them smoothly. */
class SandMesh {
  readonly triangles: Triangles;
  /** The latest vertex on each corner of the columns. */
  private readonly latest = new Map<number, { y: number; vertex: number }>();

  constructor(
    private readonly world: World,
    count: () => void,
  ) {
    this.triangles = new Triangles(count);
  }

  add(x: number, y: number, z: number, face: number): number {
    return this.triangles.addVertex(...this.world.space.toDrawn([x, y, z], face));
  }

  share(x: number, y: number, z: number, face: number): number {
    const [width, , depth] = this.world.grid.size;
    const key = (face * (depth + 1) + z) * (width + 1) + x;
    const known = this.latest.get(key);
    if (known?.y === y) return known.vertex;
    const vertex = this.add(x, y, z, face);
    this.latest.set(key, { y, vertex });
    return vertex;
  }
}

/** Returns a mesh for each binding that some sand has. `count` is called for each triangle. */
export function meshSand(world: World, count: () => void): Map<number, Triangles> {
  const { grid, basins, water } = world;
  const surface = SandSurface.of(world);
  const meshes = new Map<number, SandMesh>();
  for (let column = 0; surface && column < grid.columnCount; column++) {
    for (const basin of basins.chain(column)) {
      if (water.sand[basin] === 0) continue;
      const binding = bindingOf(water.sand[basin]);
      const mesh = meshes.get(binding) ?? new SandMesh(world, count);
      meshes.set(binding, mesh);
      addBasin(world, surface, mesh, column, basin);
    }
  }
  return new Map([...meshes].map(([binding, { triangles }]) => [binding, triangles]));
}

function addBasin(world: World, surface: SandSurface, mesh: SandMesh, column: number, basin: number): void {
  const { grid, basins } = world;
  const { triangles } = mesh;
  const [left, near] = [grid.xOf(column), grid.zOf(column)];
  const face = grid.faceAt(left, near);
  const [firm, bed] = [basins.shape[basin], bedSpanOf(world, basin)].map((span) => floorOf(span) / ONE);
  const heights = CORNERS.map((_, corner) => cornerHeight(surface, column, basin, corner));
  const tops = CORNERS.map(({ x, z }, corner) => mesh.share(left + x, heights[corner], near + z, face));

  if (Math.abs(heights.reduce((sum, height) => sum + height) / 4 - bed) > CREST) {
    const middle = mesh.add(left + 0.5, bed, near + 0.5, face);
    tops.forEach((top, corner) => triangles.addTriangle(middle, top, tops[(corner + 1) % 4]));
  } else {
    triangles.addTriangle(tops[0], tops[1], tops[2]);
    triangles.addTriangle(tops[0], tops[2], tops[3]);
  }

  CORNERS.forEach((_, from) => {
    const to = (from + 1) % 4;
    if (isCovered(world, surface, column, from, firm, [heights[from], heights[to]])) return;
    // A skirt has vertices of its own, so that smooth shading keeps the edge over it sharp.
    const [a, b, c, d] = [
      [from, heights[from]],
      [from, firm],
      [to, firm],
      [to, heights[to]],
    ].map(([corner, y]) => mesh.add(left + CORNERS[corner].x, y, near + CORNERS[corner].z, face));
    triangles.addTriangle(a, b, c);
    triangles.addTriangle(a, c, d);
  });
}

function cornerHeight(surface: SandSurface, column: number, basin: number, corner: number): number {
  const { x, z } = CORNERS[corner % 4];
  return Math.round(surface.heightIn(column, basin, x - 0.5, z - 0.5) * FLOOR_STEPS) / FLOOR_STEPS;
}

/** Whether the side that follows a corner is hidden, from `firm` up to its two `tops`, by the next column's sand or rock. */
function isCovered(
  { grid, basins, water }: World,
  surface: SandSurface,
  column: number,
  corner: number,
  firm: number,
  tops: readonly [number, number],
): boolean {
  const { direction } = CORNERS[corner];
  const other = grid.beside(column, direction);
  if (other === NONE || grid.isPadding(other)) return false;
  const facing = CORNERS.findIndex(
    (each) => each.direction === (grid.directionBeyond(column, direction) ^ 2),
  );
  return basins.chain(other).every((basin) => {
    const span = basins.shape[basin];
    if (ceilingOf(span) / ONE <= firm) return true;
    // The two columns run along their common side in opposite ways.
    return tops.every((top, end) =>
      water.sand[basin] === 0
        ? top <= floorOf(span) / ONE
        : top <= cornerHeight(surface, other, basin, facing + 1 - end),
    );
  });
}
