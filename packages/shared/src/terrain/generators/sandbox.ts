/** Flat sand over rock. */
import { USUAL_SIZES } from './catalog';
import { COLORS, DEEP_SANDS } from './features';
import type { FlatGenerator } from './generator';

/**
 * The layers darken with depth, so that the side of a hole shows how deep it is. Heights are fractions of the world's
 * height.
 */
const LAYERS = [
  [0.06, COLORS.darkRock],
  [0.125, COLORS.rock],
  [0.19, DEEP_SANDS[0]],
  [0.25, DEEP_SANDS[1]],
  [0.315, DEEP_SANDS[2]],
  [0.375, COLORS.sand],
] as const;

export const sandbox: FlatGenerator = {
  version: 2,
  size: USUAL_SIZES.sandbox,
  generate(builder) {
    const strata = LAYERS.map(([share, color]) => [Math.round(share * builder.size[1]), color] as const);
    builder.layGround(() => strata);
    return builder.finish();
  },
};
