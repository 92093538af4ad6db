import { LIMITS } from '@spillway/shared/limits';
import { DEFAULT_SIDE, PLANET_RANGES, type PlanetOptions } from '@spillway/shared/terrain/planet-plan';
import { SETTING_RANGES } from '@spillway/shared/water/settings';
import type { Command } from 'commander';
import { anyNumber, metresIn, wholeNumber } from './options';

const NAMES = ['side', 'layers', 'metresPerLayer', 'radius', 'gravity', 'day', 'bulge', 'depth'] as const;

export type PlanetFlags = PlanetOptions & { depth?: number };

/** Adds the planet flags. `bulge` and `depthHelp` are help texts, which differ between `new` and `import`. */
export function withPlanetFlags(command: Command, bulge: string, depthHelp: string): Command {
  return command
    .option(
      '--side <columns>',
      `columns along each of the six faces, in steps of 32 (default: ${DEFAULT_SIDE})`,
      wholeNumber(...LIMITS.planetSide),
    )
    .option(
      '--layers <n>',
      'the height of the world in voxels (default: 64 or 128)',
      wholeNumber(...PLANET_RANGES.layers),
    )
    .option(
      '--metres-per-layer <metres>',
      'the true height of a voxel (default: enough for the sea to move)',
      metresIn(...PLANET_RANGES.metresPerLayer),
    )
    .option(
      '--radius <metres>',
      "the planet's radius (default: the Earth's)",
      metresIn(...PLANET_RANGES.radius),
    )
    .option('--gravity <m/s²>', "the gravity at the surface (default: the Earth's)", anyNumber)
    .option(
      '--day <seconds>',
      "the length of the day under which the sea starts at rest, or 0 for no spin (default: the Earth's)",
      wholeNumber(...SETTING_RANGES.day),
    )
    .option(
      '--bulge <factor>',
      `multiplies the spin's bulge, to stand for its own attraction (default: ${bulge})`,
      anyNumber,
    )
    .option('--depth <metres>', depthHelp, metresIn(...PLANET_RANGES.depth));
}

/** Picks out the planet flags that were given. */
export function planetFlagsOf(flags: PlanetFlags): PlanetFlags {
  return Object.fromEntries(
    NAMES.flatMap((name) => (flags[name] === undefined ? [] : [[name, flags[name]]])),
  );
}
