/** Channels at 45° to the grid, whose banks and crests are therefore staircases. */
import { normalDepth, velocityHead, weirDischarge } from '@spillway/shared/water/theory';
import { within } from '../report/finding';
import type { Axis, Scene } from '../scene';
import { mean } from '../series';
import { G, TestWorld } from '../test-world';

const HEIGHT = 16;

/** The true width of a channel that has so many columns in each row. */
const widthOf = (columns: number): number => columns / Math.SQRT2;

/** A channel from a spring in one corner to a free fall in the other. Its bed and water go by the distance along it. */
function diagonalChannel(
  axis: Axis,
  side: number,
  columns: number,
  q: number,
  bed: (along: number) => number,
  water: (along: number) => number,
) {
  const alongOf = (x: number, z: number) => (x + z) / Math.SQRT2;
  const isOpen = (x: number, z: number) => x > 0 && z > 0 && Math.abs(x - z) < columns / 2;
  const world = new TestWorld(axis, [side, HEIGHT, side], {
    ground: (x, z) => (isOpen(x, z) ? bed(alongOf(x, z)) : HEIGHT),
    water: (x, z) => water(alongOf(x, z)),
  });
  world.configure({ edges: 'drain' });
  world.place({ kind: 'spring', at: [2, Math.ceil(bed(0)), 2], rate: q * widthOf(columns) });
  const cells = Array.from({ length: side * side }, (_, i) => [i % side, Math.floor(i / side)]);
  /** Runs on, and gives the mean depth of a reach. */
  const depthOver = (from: number, to: number): number => {
    const reach = cells.filter(([x, z]) => isOpen(x, z) && alongOf(x, z) >= from && alongOf(x, z) < to);
    return mean(world.average(10, () => reach.map(([x, z]) => world.depth(x, z))));
  };
  return { world, depthOver };
}

export const diagonalRiver = (columns: number): Scene => ({
  name: `Channel at 45°, ${widthOf(columns).toFixed(1)} wide`,
  run(axis) {
    const [side, q, slope, roughness] = [96, 0.5, 1 / 200, 0.03];
    const normal = normalDepth(q, slope, roughness);
    const bed = (along: number) => slope * (side * Math.SQRT2 - along);
    const { world, depthOver } = diagonalChannel(axis, side, columns, q, bed, (along) => bed(along) + normal);
    world.configure({ roughness });
    world.run(120);
    const depth = depthOver(50, 70);
    return [within('q ÷ Manning’s at its depth', (normal / depth) ** (5 / 3), 1, 10)];
  },
});

export const diagonalWeir = (length: number): Scene => ({
  name: `Weir at 45°, ${length} long`,
  run(axis) {
    const [start, height] = [44, 3];
    const q = weirDischarge(1, G);
    const bed = (along: number) => (along >= start && along < start + length ? height : 0);
    const { world, depthOver } = diagonalChannel(axis, 48, 21, q, bed, (along) =>
      along < start ? height + 1 : 0,
    );
    world.configure({ roughness: 0 });
    world.run(60);
    const depth = depthOver(start - 10, start - 4);
    const energy = depth + velocityHead(q / depth, G) - height;
    return [within('q ÷ √(gE³)', q / Math.sqrt(G * energy ** 3), weirDischarge(1, 1), 10)];
  },
});
