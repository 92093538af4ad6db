/** No water is made or lost, however it comes and goes. */
import { exactly, under } from '../report/finding';
import type { Scene } from '../scene';
import { imbalance, secondsToRest, TestWorld, TICKS_PER_SECOND, UNIT } from '../test-world';

/** A jagged hill over four tiles, full of pits. */
export const rain: Scene = {
  name: 'Five minutes of rain',
  run(axis) {
    const [side, seconds, unitsEachTick] = [60, 300, 22];
    const world = new TestWorld(axis, [side, 48, side]);
    for (let x = 0; x < side; x++) {
      for (let z = 0; z < side; z++) {
        const hill = 24 - 0.5 * Math.hypot(x - side / 2, z - side / 2);
        world.build([x, 0, z], [x, Math.round(hill + ((x * x * 7 + z * z * 13 + x * z * 5) % 11) / 4), z]);
      }
    }
    world.configure({ edges: 'drain', rain: unitsEachTick * UNIT * TICKS_PER_SECOND * 60 });
    let worst = 0;
    for (let second = 0; second < seconds; second++) {
      world.run(1);
      worst = Math.max(worst, Math.abs(imbalance(world.world)));
    }
    const fallen = side * side * seconds * TICKS_PER_SECOND * unitsEachTick;
    const { added, taken } = world.world.ledger;
    return [
      exactly('water added, units', added / UNIT, fallen),
      under('share that has not drained', 1 - taken / added, 0.5),
      exactly('worst error of the ledger, units', worst, 0),
    ];
  },
};

/** The spring stands at the wall, on the border between two tiles. */
export const rim: Scene = {
  name: 'Poured against the rim',
  run(axis) {
    const [rate, seconds] = [60, 20];
    const world = new TestWorld(axis, [50, 16, 40]);
    const spring = world.place({ kind: 'spring', at: [32, 0, 0], rate });
    world.run(seconds);
    world.world.dismantle(spring);
    const toRest = secondsToRest(world.world, 600);
    return [
      under('time to rest, s', toRest, 600),
      exactly('water at rest, m³', world.world.waterVolume(), rate * seconds),
    ];
  },
};
