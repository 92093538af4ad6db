/** No water is made or lost, however it comes and goes. */
import { exactly, type Finding, under } from './finding';
import { build, emptyWorld, imbalance, run, secondsToRest, TICKS_PER_SECOND, UNIT } from './scene';

/** A jagged hill over four tiles, full of pits. */
export function rain(): Finding[] {
  const [side, seconds, unitsEachTick] = [60, 300, 22];
  const world = emptyWorld([side, 48, side]);
  for (let x = 0; x < side; x++) {
    for (let z = 0; z < side; z++) {
      const hill = 24 - 0.5 * Math.hypot(x - side / 2, z - side / 2);
      build(world, [x, 0, z], [x, Math.round(hill + ((x * x * 7 + z * z * 13 + x * z * 5) % 11) / 4), z]);
    }
  }
  world.configure({ edges: 'drain', rain: unitsEachTick * UNIT * TICKS_PER_SECOND * 60 });
  let worst = 0;
  for (let second = 0; second < seconds; second++) {
    run(world, 1);
    worst = Math.max(worst, Math.abs(imbalance(world)));
  }
  const fallen = side * side * seconds * TICKS_PER_SECOND * unitsEachTick;
  const { added, taken } = world.ledger;
  return [
    exactly('Five minutes of rain: water added, units', added / UNIT, fallen),
    under('Five minutes of rain: share that has not drained', 1 - taken / added, 0.5),
    exactly('Five minutes of rain: worst error of the ledger, units', worst, 0),
  ];
}

/** The spring stands at the wall, on the border between two tiles. */
export function rim(): Finding[] {
  const [rate, seconds] = [60, 20];
  const world = emptyWorld([50, 16, 40]);
  const spring = world.place({ kind: 'spring', at: [32, 0, 0], rate });
  run(world, seconds);
  world.dismantle(spring);
  const toRest = secondsToRest(world, 600);
  return [
    under('Poured against the rim: time to rest, s', toRest, 600),
    exactly('Poured against the rim: water at rest, m³', world.waterVolume(), rate * seconds),
  ];
}
