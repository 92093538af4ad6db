import { COLORS } from '../../terrain/generators/features';
import type { Level } from './level';

export const village: Level = {
  version: 1,
  size: [64, 32, 64],
  generate(builder) {
    builder.layGround(() => [[4, COLORS.grass]]);
    builder.place('River', { kind: 'spring', at: [32, 4, 4], rate: 0 });
    return builder.finish();
  },
  rules: {
    brief: 'A flood is coming. Keep the mill dry.',
    budget: 400,
    stars: [250, 150],
    prices: { build: 1, dig: 1, fixtures: { gauge: 0 } },
    protect: [],
    release: { adjust: [['River', { rate: 60 }]] },
    seconds: 20,
    goals: [
      {
        kind: 'dry',
        noun: 'houses',
        places: [
          {
            name: 'the mill',
            box: [
              [28, 4, 30],
              [34, 8, 36],
            ],
          },
        ],
      },
    ],
  },
};
