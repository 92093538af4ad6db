/**
 * The second pass: each basin takes the sand that it was given, and gets the span of its new bed. Twins:
 * `shaders/sand/settle.wgsl`, `wasm/sand/settle.ts`.
 */
import { END } from '../../water/slots';
import { TILE_COLUMNS } from '../../world/grid';
import { bedSpan } from '../layer';
import type { SandState } from './state';

/** Returns whether any basin of the tile was given sand. */
export function settle({ slots, firm, sand, gains }: SandState, tile: number): boolean {
  const { shape, next } = slots;
  const firmShape = firm.shape;
  const hasRoofs = shape[slots.firstTile + tile] !== 0;
  let gained = 0;
  for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
    let basin = column;
    do {
      gained |= gains[basin];
      sand[basin] += gains[basin];
      gains[basin] = 0;
      shape[basin] = bedSpan(firmShape[basin], sand[basin]);
    } while (hasRoofs && (basin = next[basin]) !== END);
  }
  return gained !== 0;
}
