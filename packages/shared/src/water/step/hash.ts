import { mix } from '../../mix';
import { TILE_COLUMNS } from '../../world/grid';
import { END, type Slots } from '../slots';

/**
 * The hash of a tile's water, flows and timers. Each value is keyed by its column and its place in a chain,
 * never by its slot, which depends on a machine's history. It is a sum, so a GPU can take it in any order.
 * Twin: `shaders/hash.wgsl`.
 */
export function hashTile(slots: Slots, state: Int32Array, tile: number): number {
  const { shape, next } = slots;
  let sum = 0;
  for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
    const key = mix(column);
    sum = (sum + term(key + shape[column], state[column])) | 0;
    for (let basin = next[column]; basin !== END; basin = next[basin]) {
      sum = (sum + term(key + shape[basin], state[basin]) + term(key - shape[basin], state[basin + 1])) | 0;
    }
    for (let axis = 0; axis < 2; axis++) {
      let place = axis;
      for (let link = slots.skyLink(column, axis); link !== END; link = next[link], place += 2) {
        sum = (sum + term(key + place, state[link])) | 0;
      }
    }
  }
  return sum >>> 0;
}

function term(key: number, value: number): number {
  return value === 0 ? 0 : mix(mix(key) ^ value);
}
