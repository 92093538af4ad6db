import { EFFECTS } from './effects';

export interface Level {
  /** How many of `EFFECTS` are off. */
  dropped: number;
  /** The share of the picture's pixels that are drawn. The detail of ground and water follows it. */
  pixelShare: number;
}

/** The quality levels, from the best down. The effects go one by one, and then the pixels. */
export const LEVELS: readonly Level[] = [
  ...Array.from({ length: EFFECTS.length + 1 }, (_, dropped) => ({ dropped, pixelShare: 1 })),
  ...[0.7, 0.5, 0.35, 0.25].map((pixelShare) => ({ dropped: EFFECTS.length, pixelShare })),
];

/** The level of each quality that a player can fix. Low also has plainer shaders, no shadows and a cap on its pixels. */
export const FIXED_LEVELS = {
  high: LEVELS[0],
  medium: LEVELS[EFFECTS.length >> 1],
  low: LEVELS[EFFECTS.length],
};
