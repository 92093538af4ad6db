/** Paints the ground, the sand, the water and the gates that a section cuts through, under the chart's curves. */
import { bindingOf, GRASS, PACKED } from '@spillway/shared/sand/layer';
import { firmFloorOf, type Layer, type Sample } from './profile';

export const COLORS = {
  ground: '#cdbfa5',
  bed: '#7d6b4d',
  sand: '#f5d67f',
  packedSand: '#e0b050',
  grass: '#6aa23f',
  water: '#9fd3f2',
  surface: '#1273b8',
  energy: '#d9700f',
  froude: '#7a55d6',
  theory: '#c2185b',
  gate: '#4a5d6e',
  ink: '#586876',
};

/** How thick grass is drawn on the sand that it binds, in voxels. */
const TURF = 0.15;
/** Sand is joined as a slope across steps of up to this many voxels. */
const SAND_STEP = 4;

/** Turns a distance along the line and a height, both in voxels, into a point of the canvas. */
export type ToCanvas = (distance: number, y: number) => [x: number, y: number];

/** The heights of a floor and of a surface at one side of a column. */
interface Edge {
  floor: number;
  level: number;
}

/**
 * Where a basin meets the next column. Fine beds are joined as a slope, however steep, and so is sand up to a
 * limit. Surfaces are joined unless the water falls freely from one to the other.
 */
export function edgeOf(layer: Layer, beside: Sample | undefined): Edge {
  const { floor, ceiling } = layer;
  const level = layer.level ?? floor;
  const other = beside?.layers.findLast((each) => each.floor < ceiling && floor < each.ceiling);
  if (!other) return { floor, level };
  const isFineBed = [layer, other].every((each) => !each.sand && !Number.isInteger(each.floor));
  const isSlope = isFineBed || Math.abs(other.floor - floor) < (layer.sand && other.sand ? SAND_STEP : 1);
  const otherLevel = other.level ?? other.floor;
  const isJoined = isSlope || Math.min(level, otherLevel) > Math.max(floor, other.floor);
  return {
    floor: isSlope ? (floor + other.floor) / 2 : floor,
    level: isJoined && level < ceiling ? Math.min(ceiling, (level + otherLevel) / 2) : level,
  };
}

/** Where the firm ground under a basin's sand meets the next column. */
function firmEdgeOf(layer: Layer, beside: Sample | undefined): number {
  const firm = firmFloorOf(layer);
  const other = beside?.layers.findLast((each) => firmFloorOf(each) < layer.ceiling && firm < each.ceiling);
  const step = other ? firmFloorOf(other) - firm : 0;
  // The bed is rounded more finely than this, so a step of one voxel is never taken for a slope.
  return Math.abs(step) < 0.99 ? firm + step / 2 : firm;
}

export function paintCutting(
  context: CanvasRenderingContext2D,
  samples: readonly Sample[],
  bottom: number,
  toCanvas: ToCanvas,
): void {
  const [water, sand, packedSand, grass, ground, gates] = Array.from({ length: 6 }, () => new Path2D());
  const half = samples[1].distance / 2;
  samples.forEach(({ distance, layers, gates: walls }, i) => {
    /** Adds a piece of this column: its heights at the left, the middle and the right, over a level base. */
    const addPiece = (path: Path2D, tops: number[], base: number): void => {
      path.moveTo(...toCanvas(distance - half, base));
      tops.forEach((top, side) => path.lineTo(...toCanvas(distance + (side - 1) * half, top)));
      path.lineTo(...toCanvas(distance + half, base));
      path.closePath();
    };
    layers.forEach((layer, depthIndex) => {
      const [left, right] = [edgeOf(layer, samples[i - 1]), edgeOf(layer, samples[i + 1])];
      const base = layers.at(depthIndex + 1)?.ceiling ?? Math.min(bottom, layer.floor - 1);
      const bed = [left.floor, layer.floor, right.floor];
      if (layer.sand) {
        const [firm, binding] = [firmFloorOf(layer), bindingOf(layer.sand)];
        const firmEdges = [-1, 1].map((side) => firmEdgeOf(layer, samples[i + side]));
        const under = [firmEdges[0], firm, firmEdges[1]].map((height, at) => Math.min(height, bed[at]));
        // Each is painted over the one before, so only a strip of the grass is left.
        if (binding === GRASS) addPiece(grass, bed, base);
        const tops = binding === GRASS ? bed.map((height) => height - TURF) : bed;
        addPiece(binding === PACKED ? packedSand : sand, tops, base);
        addPiece(ground, under, base);
      } else addPiece(ground, bed, base);
      // The ground is painted over the water, so the water reaches down into it and leaves no gap on a slope.
      if (layer.level !== null) addPiece(water, [left.level, layer.level, right.level], layer.floor - 0.5);
    });
    for (const [base, top] of walls) addPiece(gates, [top, top, top], base);
  });
  for (const [path, color] of [
    [water, COLORS.water],
    [grass, COLORS.grass],
    [sand, COLORS.sand],
    [packedSand, COLORS.packedSand],
    [ground, COLORS.ground],
    [gates, COLORS.gate],
  ] as const) {
    context.fillStyle = color;
    context.fill(path);
  }
}
