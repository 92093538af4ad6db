import { SimdWater } from '@spillway/shared/water/simd-water';
import type { Backend } from './cpu-engine';
import { OpenColumns } from './open-columns';

/** What the page's worker computes with. */
export const WASM_BACKEND: Backend = {
  createWater: (slots) => new SimdWater(slots),
  createOpenColumns: (water) => new OpenColumns(water),
};
