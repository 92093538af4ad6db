import { Refusal } from '../../refusal';
import { normalize, type Vec3 } from '../../vector';
import type { Globe } from '../../world/globe';
import type { Grid } from '../../world/grid';
import type { WorldSpec } from '../../world/spec';
import { DEFAULT_GRAVITY, DEFAULT_SETTINGS, type Settings } from '../settings';
import { ONE } from '../units';
import { coriolisTurns } from './coriolis';
import { surfaceAt, walkRestLevels } from './planes';
import {
  addTide,
  type Body,
  isOrbiting,
  MOON_TICKS,
  moonTravel,
  overflowUnder,
  spinLevels,
} from './planet-gravity';

/** Turns a world's settings into E, the rest level of each column. A link's bias is the difference of two. */
export interface Gravity {
  /** Returns the rest levels, or null if they are the same as at the last call, or still all 0. */
  changedLevels(settings: Settings, tick: number): Int32Array<ArrayBuffer> | null;
  /** Returns the Coriolis turns, or null if they are the same as at the last call, or still all 0. */
  changedTurns(settings: Settings): Int32Array<ArrayBuffer> | null;
  /** The next tick at which the rest levels change with no change of settings. */
  nextChange(settings: Settings, tick: number): number;
  /** Returns the settings after a player's changes, and throws a Refusal for those that this world cannot take. */
  amend(settings: Settings, changes: Partial<Settings>, tick: number): Settings;
}

export function gravityOf(spec: WorldSpec, grid: Grid): Gravity {
  const body = bodyOf(spec);
  return body && grid.globe ? new PlanetGravity(grid.globe, body) : new FlatGravity(grid);
}

export function bodyOf({ planet, scale, size }: WorldSpec): Body | null {
  if (!planet || !scale) return null;
  const { metresPerColumn, metresPerLayer } = scale;
  return { ...planet, metresPerColumn, metresPerLayer, layers: size[1] };
}

const GRAVITY_NAMES = Object.keys(DEFAULT_GRAVITY) as (keyof Settings)[];

function firstChanged(names: (keyof Settings)[], before: Settings, after: Settings): string | undefined {
  return names.find((name) => JSON.stringify(before[name]) !== JSON.stringify(after[name]));
}

class FlatGravity implements Gravity {
  private last = '0,0';

  constructor(private readonly grid: Grid) {}

  changedLevels({ slope }: Settings): Int32Array<ArrayBuffer> | null {
    if (slope.join() === this.last) return null;
    this.last = slope.join();
    return restLevels(this.grid, slope);
  }

  changedTurns(): null {
    return null;
  }

  nextChange(): number {
    return Infinity;
  }

  amend(settings: Settings, changes: Partial<Settings>): Settings {
    const after = { ...settings, ...changes };
    const planetOnly = firstChanged(GRAVITY_NAMES, settings, after);
    if (planetOnly)
      throw new Refusal(`A flat world has no spin and no moon, so it has no setting "${planetOnly}".`);
    return after;
  }
}

class PlanetGravity implements Gravity {
  private last?: { settings: Settings; moonTick: number; spin: Int32Array<ArrayBuffer> };
  private lastTurned = DEFAULT_SETTINGS;

  constructor(
    private readonly globe: Globe,
    private readonly body: Body,
  ) {}

  changedLevels(settings: Settings, tick: number): Int32Array<ArrayBuffer> | null {
    const { globe, body, last } = this;
    const moonTick = isOrbiting(settings) ? tick - (tick % MOON_TICKS) : 0;
    const isSame = last && !firstChanged(GRAVITY_NAMES, last.settings, settings);
    if (isSame && last.moonTick === moonTick) return null;
    this.last = { settings, moonTick, spin: isSame ? last.spin : spinLevels(globe, body, settings) };
    const rest = this.last.spin.slice();
    addTide(rest, globe, body, settings, moonTick);
    return rest;
  }

  changedTurns(settings: Settings): Int32Array<ArrayBuffer> | null {
    if (!firstChanged(['day', 'axisLatitude', 'axisLongitude'], this.lastTurned, settings)) return null;
    this.lastTurned = settings;
    return coriolisTurns(this.globe, this.body, settings);
  }

  nextChange(settings: Settings, tick: number): number {
    return isOrbiting(settings) ? tick - (tick % MOON_TICKS) + MOON_TICKS : Infinity;
  }

  amend(settings: Settings, changes: Partial<Settings>, tick: number): Settings {
    const after = { ...settings, ...changes };
    if (firstChanged(['slope', 'edges', 'sides', 'seaLevel'], settings, after))
      throw new Refusal('A planet has no tilt, and no edges for a sea to come in by.');
    if (firstChanged(['tide', 'swell'], settings, after))
      throw new Refusal(
        'A planet has no edges for a tide or a swell to come in by. Its tides come from its moon.',
      );
    const overflow = firstChanged(GRAVITY_NAMES, settings, after) && overflowUnder(this.body, after);
    if (overflow) throw new Refusal(overflow);
    if (changes.moonLongitude === undefined && after.moonOrbit === settings.moonOrbit) return after;
    // A player means where the moon is now, and a new period must not make it jump.
    const now = changes.moonLongitude ?? settings.moonLongitude - moonTravel(settings, tick);
    const atFirst = now + moonTravel(after, tick);
    return {
      ...after,
      moonLongitude: Math.abs(atFirst) > 180 ? atFirst - 360 * Math.round(atFirst / 360) : atFirst,
    };
  }
}

/** A flat world is a planet whose centre is this many voxels down. Doubles still resolve 2⁻²⁸ voxel there. */
const FAR = 0x100_0000;

/** E for each column of a flat world: the height of water at rest under its tilted gravity, up to a constant. */
export function restLevels(grid: Grid, [slopeX, slopeZ]: Settings['slope']): Int32Array<ArrayBuffer> {
  const gradient = normalize([slopeX / ONE, -1, slopeZ / ONE]);
  const bias = (toward: Vec3): number => {
    const row = [surfaceAt([0, 1, 0], FAR, gradient), surfaceAt(normalize(toward), FAR, gradient)];
    return walkRestLevels(row, 'Middle', 1 / ONE)[1];
  };
  const [biasX, biasZ] = [bias([1, FAR, 0]), bias([0, FAR, 1])];
  const rest = new Int32Array(grid.columnCount);
  if (biasX === 0 && biasZ === 0) return rest;
  return rest.map((_, column) => biasX * grid.xOf(column) + biasZ * grid.zOf(column));
}
