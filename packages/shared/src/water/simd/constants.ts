/** What `SimdWater` and `wasm/` agree on. Both import this file. */

/** The passes that `runPass` in `wasm/index.ts` takes: two for the sand, one for floods, and then the flow's. */
export const CARRY_PASS = 0;
export const SETTLE_PASS = 1;
export const SPEED_PASS = 2;
export const FIRST_FLOW_PASS = 3;

/** A pass may leave this many words for each tile. */
export const RESULT_WORDS = 4;

/** The index of `wasm/lib/lists.ts` has this many words for itself, and as many for each tile. */
export const INDEX_WORDS = 5;
