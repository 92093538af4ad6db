/** Critical flow over a crest. */
import { velocityHead, weirDischarge } from '@spillway/shared/water/theory';
import { within } from '../report/finding';
import type { Scene } from '../scene';
import { flume, FLUME_ROW, G, TestWorld } from '../test-world';

/** The fluidity that stands for the Earth's gravity. */
const EARTH = 714;

/** The spring gives what the nominal head should pass. The head that the water then takes is measured. */
export const broadWeir = (length: number, head: number, { gravities = 1, height = 3 } = {}): Scene => ({
  name: `Weir ${length} long, ${height} high, head ${head}${gravities === 1 ? '' : `, ${gravities} g`}`,
  run(axis) {
    const [g, start] = [gravities * G, 13];
    const q = weirDischarge(head, g);
    const world = flume(axis, {
      length: 32,
      q,
      bed: (x) => (x >= start && x < start + length ? height : 0),
      water: (x) => (x < start ? height + head / 2 : 0),
    });
    world.configure({ roughness: 0, fluidity: gravities * EARTH });
    world.run(30 / Math.sqrt(gravities));
    const [depth] = world.average(10, () => [world.depth(start - 5, FLUME_ROW)]);
    const energy = depth + velocityHead(q / depth, g) - height;
    return [within('q ÷ √(gE³)', q / Math.sqrt(g * energy ** 3), weirDischarge(1, 1), 4)];
  },
});

/** A sea stands round a walled pit that a sink keeps empty, and spills in through a notch 4 wide. */
export const notch = (head: number): Scene => ({
  name: `Notch, head ${head}`,
  run(axis) {
    const [crest, width] = [6, 4];
    const world = new TestWorld(axis, [32, 16, 24]);
    world.build([12, 0, 4], [27, 11, 19]);
    world.dig([13, 0, 5], [26, 11, 18]);
    world.dig([12, crest, 10], [12, 11, 10 + width - 1]);
    world.configure({ edges: 'sea', seaLevel: crest + head });
    world.place({ kind: 'sink', at: [20, 0, 12], rate: 200 });
    const gauge = world.place({ kind: 'gauge', at: [12, crest, 11], reach: 3 });
    world.run(120);
    return [within('q, m²/s', world.gauged(gauge).discharge / width, weirDischarge(head, G), 8)];
  },
});
