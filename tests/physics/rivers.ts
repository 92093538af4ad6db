/** Steady flow: over a weir, under a bridge, down stairs, and from a spring to a sink. */
import type { World } from 'spillway';
import { type Finding, under, within } from './finding';
import { build, dig, emptyWorld, gauged, mean, range, run, trace } from './scene';

/** A sea stands round a walled pit that a sink keeps empty, and spills in through a notch 4 wide. */
export function weir(head: number): Finding[] {
  const [crest, width] = [6, 4];
  const world = emptyWorld([32, 16, 24]);
  build(world, [12, 0, 4], [27, 11, 19]);
  dig(world, [13, 0, 5], [26, 11, 18]);
  dig(world, [12, crest, 10], [12, 11, 10 + width - 1]);
  world.configure({ edges: 'sea', seaLevel: crest + head });
  world.place({ kind: 'sink', at: [20, 0, 12], rate: 200 });
  const gauge = world.place({ kind: 'gauge', at: [12, crest, 11], reach: 3 });
  run(world, 120);
  const discharge = gauged(world, gauge).discharge / width;
  return [within(`Weir, head ${head}: discharge, m²/s`, discharge, 1.705 * head ** 1.5, 8)];
}

/** A channel 4 wide along x, with a spring at its head. */
function channel(length: number, rate: number, bedAt: (x: number) => number): World {
  const world = emptyWorld([length, 32, 16]);
  build(world, [0, 0, 0], [length - 1, 23, 15]);
  for (let x = 2; x < length; x++) dig(world, [x, bedAt(x), 6], [x, 23, 9]);
  world.place({ kind: 'spring', at: [3, bedAt(3), 8], rate });
  return world;
}

/** The deck is built while the river runs, as a player would build it. */
export function bridge(): Finding[] {
  const [free, bridged] = [false, true].map((withBridge) => {
    const world = channel(48, 6, (x) => (x < 44 ? 4 : 0));
    world.configure({ edges: 'drain' });
    const [above, below] = [16, 32].map((x) => world.place({ kind: 'gauge', at: [x, 4, 8], reach: 4 }));
    run(world, 60);
    if (withBridge) build(world, [22, 7, 6], [26, 7, 9]);
    run(world, 120);
    return { depth: gauged(world, above).level - 4, discharge: gauged(world, below).discharge };
  });
  return [
    within('River under a bridge: discharge below it, m³/s', bridged.discharge, free.discharge, 1),
    within('River under a bridge: depth above it, m', bridged.depth, free.depth, 1),
  ];
}

/** Pulsing is the greatest swing of any column's depth from tick to tick, over 20 seconds, against its mean. */
export function stairs(tread: number, rate: number): Finding[] {
  const bedAt = (x: number): number => Math.max(0, 12 - Math.max(0, Math.floor((x - 8) / tread)));
  const length = 12 + 12 * tread;
  const world = channel(length, rate, bedAt);
  world.configure({ edges: 'drain' });
  const gauge = world.place({ kind: 'gauge', at: [length - 3, 0, 8], reach: 4 });
  run(world, 120);
  const columns = Array.from({ length: 11 * tread }, (_, i) => 8 + i);
  const profiles = trace(world, 20, () => columns.map((x) => world.waterDepth(x, bedAt(x), 8)));
  const swings = columns.map((_, i) => {
    const depths = profiles.map((profile) => profile[i]);
    return (100 * range(depths)) / mean(depths);
  });
  return [
    within(`Stairs, treads of ${tread}: discharge, m³/s`, gauged(world, gauge).discharge, rate, 1),
    under(`Stairs, treads of ${tread}: pulsing, % of depth`, Math.max(...swings), 1),
  ];
}

/** The sink could take three times as much, so the river alone sets the outflow. */
export function springAndSink(): Finding[] {
  const rate = 4;
  const world = channel(64, rate, (x) => 6 - (x >> 4));
  world.place({ kind: 'sink', at: [60, 3, 8], rate: 3 * rate });
  run(world, 150);
  const before = world.ledger.taken;
  run(world, 30);
  return [within('Spring, river and sink: outflow, m³/s', (world.ledger.taken - before) / 30, rate, 1)];
}
