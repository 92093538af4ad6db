// The second pass of the sand's step: each basin takes the sand that it was given, and gets the span of its new bed.
// Twin: packages/shared/src/sand/step/settle.ts.
import { BINDING_SHIFT } from '../../packages/shared/src/sand/step/constants';
import { TILE_COLUMNS } from '../lib/grid';
import { add, choose, LANES, min4, splat } from '../lib/lanes';
import { get, getFour, set, setFour } from '../lib/memory';
import { readWord } from '../lib/parameters';
import { ceilingsOf, END, floorsOf, hasRoofs, kindsOf } from '../lib/slots';
import { firm, gains, next, sand, shape } from '../state';

/** These have the same names in packages/shared/src/sand/layer.ts. */
let COVER_DEPTH: i32;
let GRASS: i32;
let GRASS_KIND: i32;
let SAND_KIND: i32;

export function readCover(): void {
  COVER_DEPTH = readWord();
  GRASS = readWord();
  GRASS_KIND = readWord();
  SAND_KIND = readWord();
}

/** Returns whether any basin of the tile was given sand. */
// @noinline
export function settle(tile: i32): bool {
  const first = tile * TILE_COLUMNS;
  let gained = splat(0);
  for (let column = first; column < first + TILE_COLUMNS; column += LANES) {
    const words = add(getFour(sand, column), getFour(gains, column));
    gained = v128.or(gained, getFour(gains, column));
    setFour(sand, column, words);
    setFour(gains, column, splat(0));
    setFour(shape, column, bedSpans(getFour(firm, column), words));
  }
  if (!hasRoofs(tile)) return v128.any_true(gained);
  for (let column = first; column < first + TILE_COLUMNS; column++) {
    for (let basin = get(next, column); basin !== END; basin = get(next, basin)) {
      const word = get(sand, basin) + get(gains, basin);
      gained = v128.or(gained, splat(get(gains, basin)));
      set(sand, basin, word);
      set(gains, basin, 0);
      set(shape, basin, i32x4.extract_lane(bedSpans(splat(get(firm, basin)), splat(word)), 0));
    }
  }
  return v128.any_true(gained);
}

/** Twin: `bedSpan` in packages/shared/src/sand/layer.ts. */
function bedSpans(spans: v128, words: v128): v128 {
  const depths = v128.and(words, splat((1 << BINDING_SHIFT) - 1));
  const floors = min4(add(add(floorsOf(spans), depths), splat(8)), ceilingsOf(spans));
  const isGrass = i32x4.eq(i32x4.shr_s(words, BINDING_SHIFT), splat(GRASS));
  const cover = choose(isGrass, splat(GRASS_KIND), splat(SAND_KIND));
  const kinds = choose(i32x4.gt_s(depths, splat(COVER_DEPTH)), cover, kindsOf(spans));
  const beds = v128.or(i32x4.shl(i32x4.shr_s(floors, 4), 11), i32x4.shl(kinds, 8));
  return choose(i32x4.eq(words, splat(0)), spans, v128.or(beds, v128.and(spans, splat(0xff))));
}
