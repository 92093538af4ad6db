/** Seeded worlds for property tests. They use only exact arithmetic, so every engine gets the same. */
import type { Shape } from '../edits/shapes/shapes';
import { seededRandom } from '../mix';
import { WorldBuilder } from '../terrain/world-builder';
import type { Vec3 } from '../vector';
import type { WorldSpec } from '../world/spec';
import type { Simulation } from '../world/world';
import { randomCell, randomInteger } from './random-edits';
import { testPlanet } from './scenes';

/** Builds rough ground with caves and bridges, and water at two levels, so that the water starts to move at once. */
export function randomCaveWorld(seed: number, size: Vec3 = [48, 40, 40]): Simulation {
  return randomCaves(
    seed,
    new WorldBuilder({ name: `Caves ${seed}`, size, origin: originOf(seed), scale: null }),
  );
}

/** Builds the world of `randomCaveWorld`, or with no size that of `randomPlanet`, with banks of every binding on it. */
export function randomSandyWorld(seed: number, size?: Vec3): Simulation {
  const label = { name: `Sand ${seed}`, origin: originOf(seed) };
  const builder = new WorldBuilder(
    size ? { ...label, size, scale: null } : { ...testPlanet(32, 32, 16), ...label },
  );
  const random = seededRandom(seed + 1);
  const banks = Array.from({ length: 53 }, () => [
    Math.max(0, 6 * random() - 2),
    randomInteger(random, 0, 2),
  ]);
  const bankAt = (x: number, z: number): number[] => banks[((x >> 2) * 5 + (z >> 2) * 11) % banks.length];
  builder.laySand(
    (x, z) => bankAt(x, z)[0] * (1 + random() / 4),
    (x, z) => bankAt(x, z)[1],
  );
  return randomCaves(seed, builder);
}

/** Builds the caves of `randomCaveWorld` on a planet, where water crosses every seam at once. */
export function randomPlanet(seed: number, side = 32): Simulation {
  return randomCaves(
    seed,
    new WorldBuilder({ ...testPlanet(side, 32, 16), name: `Planet ${seed}`, origin: originOf(seed) }),
  );
}

function originOf(seed: number): WorldSpec['origin'] {
  return { generator: 'random caves', version: 1, seed };
}

function randomCaves(seed: number, builder: WorldBuilder): Simulation {
  const { size } = builder;
  const random = seededRandom(seed);
  const between = (low: number, high: number): number =>
    randomInteger(random, Math.floor(low), Math.floor(high));
  const [width, height, depth] = size;

  const terraces = Array.from({ length: 61 }, () => between(height * 0.15, height * 0.55));
  builder.layGround((x, z) => {
    const top = terraces[((x >> 3) * 7 + (z >> 3) * 17) % terraces.length] + between(0, 2);
    return [
      [top - 1, '#8a8f98'],
      [top, '#5a9a48'],
    ];
  });

  const features = Math.ceil((width * depth) / 400);
  for (let i = 0; i < features; i++) {
    const beam = (y: number, thickness: number): Shape => {
      const [x, , z] = randomCell(random, size);
      const [long, wide] = [between(6, 24), between(0, 2)];
      const [alongX, alongZ] = random() < 0.5 ? [long, wide] : [wide, long];
      return {
        box: [
          [x - alongX, y, z - alongZ],
          [x + alongX, y + thickness - 1, z + alongZ],
        ],
      };
    };
    builder.remove({ sphere: randomCell(random, [width, height >> 1, depth]), radius: between(2, 5) });
    builder.remove(beam(between(0, height * 0.35), between(1, 3)));
    builder.add(beam(between(height * 0.35, height * 0.9), between(1, 2)), '#a9793f');
  }

  const [shore, high, low] = [
    between(width * 0.2, width * 0.6),
    between(height * 0.5, height * 0.85),
    between(0, height * 0.3),
  ];
  return builder.finish((x) => (x < shore ? high + 0.5 : low));
}

/** Builds the caves of `randomCaveWorld` as a real place, where friction is stiff and a drop counts in full. */
export function randomRealPlace(seed: number, size: Vec3): Simulation {
  const scale = { metresPerColumn: 100, metresPerLayer: 2, baseMetres: 0 };
  return randomCaves(seed, new WorldBuilder({ name: `Place ${seed}`, size, origin: originOf(seed), scale }));
}
