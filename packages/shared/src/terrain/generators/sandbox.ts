/** Flat sand over rock. */
import { COLORS } from './features';
import type { FlatGenerator } from './generator';

/**
 * The layers darken with depth, so that the side of a hole shows how deep it is. Heights are fractions of the world's
 * height.
 */
const LAYERS = [
  [0.06, COLORS.darkRock],
  [0.125, COLORS.rock],
  [0.19, '#b89a66'],
  [0.25, '#c5aa73'],
  [0.315, '#d0b981'],
  [0.375, COLORS.sand],
] as const;

export const sandbox: FlatGenerator = {
  version: 1,
  size: [128, 64, 128],
  generate(builder) {
    const strata = LAYERS.map(([share, color]) => [Math.round(share * builder.size[1]), color] as const);
    builder.layGround(() => strata);
    return builder.finish();
  },
};
