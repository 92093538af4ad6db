/** A boat goes up through a lock and down again. Each level follows from sharing a volume over an area. */
import { exactly, type Finding, within } from './finding';
import { build, dig, emptyWorld, flood, imbalance, run, secondsToRest } from './scene';

/** A canal 6 wide runs along x: the lower pound (a level stretch), a gate, the chamber, a gate and the upper pound. */
const [POUND, CHAMBER] = [30, 10];
const LOWER_GATE = POUND;
const UPPER_GATE = LOWER_GATE + CHAMBER + 1;
const LENGTH = UPPER_GATE + 1 + POUND;
const [LOW, HIGH, GATE_HEIGHT] = [2, 6, 8];

export function lock(): Finding[] {
  const world = emptyWorld([LENGTH, 16, 16]);
  build(world, [0, 0, 0], [LENGTH - 1, 9, 15]);
  dig(world, [0, 0, 5], [LENGTH - 1, 9, 10]);
  const [lower, upper] = [LOWER_GATE, UPPER_GATE].map((x) =>
    world.place({
      kind: 'gate',
      box: [
        [x, 0, 5],
        [x, GATE_HEIGHT - 1, 10],
      ],
    }),
  );
  flood(world, [0, 0, 5], [UPPER_GATE - 1, LOW - 1, 10]);
  flood(world, [UPPER_GATE + 1, 0, 5], [LENGTH - 1, HIGH - 1, 10]);
  const volume = world.waterVolume();
  const boat = world.place({ kind: 'boat', at: [LOWER_GATE + 5, LOW, 8], course: 'east' });
  const where = (axis: number): number => world.boat(boat)?.position[axis] ?? NaN;
  /** Opens a gate one layer at a time, so that the boat is not swept out of the chamber. */
  const open = (gate: string): void => {
    for (let height = GATE_HEIGHT - 1; height >= 0; height--) {
      world.adjust(gate, { height });
      run(world, 10);
    }
    secondsToRest(world, 300);
  };

  open(upper);
  const risen = where(1);
  const top = (CHAMBER * LOW + POUND * HIGH) / (CHAMBER + 1 + POUND);
  const hasLeft = where(0) > UPPER_GATE + 1;

  world.adjust(boat, { course: 'west' });
  run(world, 30);
  world.adjust(upper, { height: GATE_HEIGHT });
  run(world, 30);
  open(lower);
  // The shutting gate lifts the water that stood in its place, and half of that falls to each side.
  const bottom = ((CHAMBER + 0.5) * top + POUND * LOW) / (CHAMBER + 1 + POUND);
  return [
    within('Lock, filled: height of the boat, m', risen, top, 1),
    within('Lock, emptied: height of the boat, m', where(1), bottom, 1),
    exactly('Lock: pounds that the boat reached', Number(hasLeft) + Number(where(0) < LOWER_GATE), 2),
    exactly('Lock: water at the end, m³', world.waterVolume(), volume),
    exactly('Lock: error of the ledger, units', imbalance(world), 0),
  ];
}
