// The power that moving water loses. Twin: packages/client/src/engine/dissipation.ts, which explains each term.
import { BED_DRAG, G, SQUARE, SQUARE_WORDS } from '../../packages/client/src/engine/constants';
import { add, LANES, WORD } from '../lib/lanes';
import { address, getFour } from '../lib/memory';
import { all, plus, positivePart, times, totalOf, toVoxels } from './floats';
import { CARRIED, gatherLinks, INWARD, sideOf, SILLS } from './links';
import { IS_SKIPPED } from './skipped';
import { areWet, DIRECTIONS, floorsOf, ownFour, SPANS, TILE, WATERS } from './tile';

const SQUARES_ACROSS = TILE / SQUARE;
/** Each square's sums: the power, the part lost in breaking, and the power times x, the level and z. */
export const SQUARES = memory.data(SQUARES_ACROSS * SQUARES_ACROSS * SQUARE_WORDS * WORD);

export function measureSquares(): void {
  for (let square = 0; square < SQUARES_ACROSS * SQUARES_ACROSS; square++) measureSquare(square);
}

function measureSquare(square: i32): void {
  let power = all(0);
  let breaking = all(0);
  let sumX = all(0);
  let sumLevel = all(0);
  let sumZ = all(0);
  for (let i = 0; i < SQUARE * SQUARE; i += LANES) {
    const x = (square % SQUARES_ACROSS) * SQUARE + (i % SQUARE);
    const z = (square / SQUARES_ACROSS) * SQUARE + i / SQUARE;
    const column = z * TILE + x;
    const counted = v128.andnot(areWet(column), getFour(IS_SKIPPED, column));
    if (!v128.any_true(counted)) continue;
    gatherLinks(column);
    let steady = all(0);
    let inflow = all(0);
    let convergence = all(0);
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const carried = sideOf(CARRIED, direction);
      const velocity = v128.and(sideOf(INWARD, direction), v128.and(counted, f32x4.gt(carried, all(0))));
      const entering = positivePart(velocity);
      const discharge = times(entering, carried);
      const fallen = times(times(all(G), discharge), positivePart(sideOf(SILLS, direction)));
      const dragged = times(times(all(BED_DRAG), entering), times(entering, entering));
      steady = plus(steady, plus(fallen, dragged));
      inflow = plus(inflow, discharge);
      convergence = plus(convergence, velocity);
    }
    const slowing = positivePart(convergence);
    const broken = times(times(all(0.5), inflow), times(slowing, slowing));
    const lost = plus(steady, broken);
    const level = toVoxels(add(floorsOf(ownFour(SPANS, column)), ownFour(WATERS, column)));
    power = plus(power, lost);
    breaking = plus(breaking, broken);
    sumX = plus(sumX, times(lost, plus(all(x), f32x4(0.5, 1.5, 2.5, 3.5))));
    sumLevel = plus(sumLevel, times(lost, level));
    sumZ = plus(sumZ, times(lost, all(<f64>z + 0.5)));
  }
  const sums = address(SQUARES, square * SQUARE_WORDS);
  store<f32>(address(sums, 0), totalOf(power));
  store<f32>(address(sums, 1), totalOf(breaking));
  store<f32>(address(sums, 2), totalOf(sumX));
  store<f32>(address(sums, 3), totalOf(sumLevel));
  store<f32>(address(sums, 4), totalOf(sumZ));
}
