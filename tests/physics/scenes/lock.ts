/** A boat goes up through a lock and down again. Each level follows from sharing a volume over an area. */
import { exactly, within } from '../report/finding';
import type { Scene } from '../scene';
import { imbalance, secondsToRest, TestWorld } from '../test-world';

/** A canal 6 wide has the lower pound (a level stretch), a gate, the chamber, a gate and the upper pound. */
const [POUND, CHAMBER] = [30, 10];
const LOWER_GATE = POUND;
const UPPER_GATE = LOWER_GATE + CHAMBER + 1;
const LENGTH = UPPER_GATE + 1 + POUND;
const [LOW, HIGH, GATE_HEIGHT] = [2, 6, 8];

export const lock: Scene = {
  name: 'Lock',
  run(axis) {
    const world = new TestWorld(axis, [LENGTH, 16, 16]);
    world.build([0, 0, 0], [LENGTH - 1, 9, 15]);
    world.dig([0, 0, 5], [LENGTH - 1, 9, 10]);
    const [lower, upper] = [LOWER_GATE, UPPER_GATE].map((x) =>
      world.place({
        kind: 'gate',
        box: [
          [x, 0, 5],
          [x, GATE_HEIGHT - 1, 10],
        ],
      }),
    );
    world.flood([0, 0, 5], [UPPER_GATE - 1, LOW - 1, 10]);
    world.flood([UPPER_GATE + 1, 0, 5], [LENGTH - 1, HIGH - 1, 10]);
    const volume = world.world.waterVolume();
    const [onward, back] = axis === 'x' ? (['east', 'west'] as const) : (['south', 'north'] as const);
    const boat = world.place({ kind: 'boat', at: [LOWER_GATE + 5, LOW, 8], course: onward });
    const where = (part: number): number => world.world.boat(boat)?.position[part] ?? NaN;
    const along = axis === 'x' ? 0 : 2;
    /** Opens a gate one layer at a time, so that the boat is not swept out of the chamber. */
    const open = (gate: string): void => {
      for (let height = GATE_HEIGHT - 1; height >= 0; height--) {
        world.world.adjust(gate, { height });
        world.run(10);
      }
      secondsToRest(world.world, 300);
    };

    open(upper);
    const risen = where(1);
    const top = (CHAMBER * LOW + POUND * HIGH) / (CHAMBER + 1 + POUND);
    const hasLeft = where(along) > UPPER_GATE + 1;

    world.world.adjust(boat, { course: back });
    world.run(30);
    world.world.adjust(upper, { height: GATE_HEIGHT });
    world.run(30);
    open(lower);
    // The shutting gate lifts the water that stood in its place, and half of that falls to each side.
    const bottom = ((CHAMBER + 0.5) * top + POUND * LOW) / (CHAMBER + 1 + POUND);
    return [
      within('height of the boat when filled, m', risen, top, 1),
      within('height of the boat when emptied, m', where(1), bottom, 1),
      exactly('pounds that the boat reached', Number(hasLeft) + Number(where(along) < LOWER_GATE), 2),
      exactly('water at the end, m³', world.world.waterVolume(), volume),
      exactly('error of the ledger, units', imbalance(world.world), 0),
    ];
  },
};
