/** Steady flow on whole voxels: under a bridge, down stairs, and from a spring to a sink. */
import { under, within } from '../report/finding';
import type { Axis, Scene } from '../scene';
import { mean, range } from '../series';
import { TestWorld } from '../test-world';

/** A channel 4 wide, with a spring at its head. */
function channel(axis: Axis, length: number, rate: number, bedAt: (x: number) => number): TestWorld {
  const world = new TestWorld(axis, [length, 32, 16], {
    ground: (x, z) => (x >= 2 && z >= 6 && z <= 9 ? bedAt(x) : 24),
  });
  world.place({ kind: 'spring', at: [3, bedAt(3), 8], rate });
  return world;
}

/** The deck is built while the river runs, as a player would build it. It stands `height` over the bed. */
export const bridge = (height: number): Scene => ({
  name: `Bridge ${height} over the bed`,
  run(axis) {
    const bed = 4;
    const [free, bridged] = [false, true].map((withBridge) => {
      const world = channel(axis, 48, 6, (x) => (x < 44 ? bed : 0));
      world.configure({ edges: 'drain' });
      const [above, below] = [16, 32].map((x) => world.place({ kind: 'gauge', at: [x, bed, 8], reach: 4 }));
      world.run(60);
      if (withBridge) world.build([22, bed + height, 6], [26, bed + height, 9]);
      world.run(120);
      return {
        depth: world.gauged(above).level - bed,
        speed: world.velocity(24, 8, bed),
        discharge: world.gauged(below).discharge,
      };
    });
    return [
      within('depth above it, m', bridged.depth, free.depth, 1),
      within('speed under it, m/s', bridged.speed, free.speed, 1),
      within('discharge below it, m³/s', bridged.discharge, free.discharge, 1),
    ];
  },
});

/** Pulsing is the greatest swing of any column's depth from tick to tick, over 20 seconds, against its mean. */
export const stairs = (tread: number, rate: number): Scene => ({
  name: `Stairs, treads of ${tread}`,
  run(axis) {
    const bedAt = (x: number): number => Math.max(0, 12 - Math.max(0, Math.floor((x - 8) / tread)));
    const length = 12 + 12 * tread;
    const world = channel(axis, length, rate, bedAt);
    world.configure({ edges: 'drain' });
    const gauge = world.place({ kind: 'gauge', at: [length - 3, 0, 8], reach: 4 });
    world.run(120);
    const profiles = world.trace(20, () => world.profile(8).slice(8, 8 + 11 * tread));
    const swings = profiles[0].map((_, i) => {
      const depths = profiles.map((profile) => profile[i]);
      return (100 * range(depths)) / mean(depths);
    });
    return [
      within('discharge, m³/s', world.gauged(gauge).discharge, rate, 1),
      under('pulsing, % of depth', Math.max(...swings), 1),
    ];
  },
});

/** The sink could take three times as much, so the river alone sets the outflow. */
export const springAndSink: Scene = {
  name: 'Spring, river and sink',
  run(axis) {
    const rate = 4;
    const world = channel(axis, 64, rate, (x) => 6 - (x >> 4));
    world.place({ kind: 'sink', at: [60, 3, 8], rate: 3 * rate });
    world.run(150);
    const before = world.world.ledger.taken;
    world.run(30);
    return [within('outflow, m³/s', (world.world.ledger.taken - before) / 30, rate, 1)];
  },
};
