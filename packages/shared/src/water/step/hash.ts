import { mix } from '../../mix';
import { TILE_COLUMNS } from '../../world/grid';
import { END, type Slots, timerOf } from '../slots';

interface Hashed {
  slots: Slots;
  state: Int32Array;
  sand: Int32Array;
}

/**
 * The hash of a tile's water, sand, flows and timers. Each value is keyed by its column and its position in a chain,
 * never by its slot, which depends on a machine's history. It is a sum, so a GPU can take it in any order.
 * Twins: `shaders/water/hash.wgsl`, `wasm/hash.ts`.
 */
export function hashTile(water: Hashed, tile: number): number {
  let sum = 0;
  for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++)
    sum = (sum + hashColumn(water, column)) | 0;
  return sum >>> 0;
}

function hashColumn({ slots, state, sand }: Hashed, column: number): number {
  const { shape, next } = slots;
  const key = mix(column);
  let sum = 0;
  let basin = column;
  do {
    sum = (sum + term(key + shape[basin], state[basin]) + term(key ^ shape[basin], sand[basin])) | 0;
    if (basin !== column) sum = (sum + term(key - shape[basin], state[timerOf(basin)])) | 0;
  } while ((basin = next[basin]) !== END);
  for (let axis = 0; axis < 2; axis++) {
    let position = axis;
    for (let link = slots.skyLink(column, axis); link !== END; link = next[link], position += 2) {
      sum = (sum + term(key + position, state[link])) | 0;
    }
  }
  return sum;
}

function term(key: number, value: number): number {
  return value === 0 ? 0 : mix(mix(key) ^ value);
}
