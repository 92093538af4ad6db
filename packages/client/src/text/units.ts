import { RAIN_UNIT, TICKS_PER_SECOND } from '@spillway/shared/water/units';
import { isRealPlace, type TrueScale, trueScaleOf, UNSCALED } from '@spillway/shared/world/scale';
import type { WorldSpec } from '@spillway/shared/world/spec';

/**
 * Converts a world's own units to those that the page shows, and back. Lengths follow the world's scale, or are a metre
 * a voxel. Time is scaled only in a real place.
 */
export class Units {
  readonly isReal: boolean;
  readonly scale: TrueScale;
  readonly metresPerColumn: number;
  readonly metresPerLayer: number;
  /** How many seconds pass in the world for each of the clock's, at a speed of 1. */
  readonly secondsPerSecond: number;

  /** `baseMetres` is the height that the world's floor is given. */
  constructor(
    spec: Pick<WorldSpec, 'scale' | 'planet'>,
    readonly baseMetres = spec.scale?.baseMetres ?? 0,
  ) {
    this.isReal = isRealPlace(spec);
    this.scale = trueScaleOf(spec);
    this.metresPerColumn = this.scale.metresPerColumn;
    this.metresPerLayer = this.scale.metresPerLayer;
    this.secondsPerSecond = (this.isReal ? this.scale : UNSCALED).secondsPerSecond;
  }

  seconds(ticks: number): number {
    return (ticks / TICKS_PER_SECOND) * this.secondsPerSecond;
  }

  ticksIn(seconds: number): number {
    return Math.round((seconds / this.secondsPerSecond) * TICKS_PER_SECOND);
  }

  /** Converts voxels a second to m³/s. */
  discharge(voxelsPerSecond: number): number {
    return this.volume(voxelsPerSecond) / this.secondsPerSecond;
  }

  /** Converts a rain of the settings, in 1/65536 voxel a tick. */
  mmPerHour(rain: number): number {
    return rain * this.scale.millimetresPerHour;
  }

  height(y: number): number {
    return this.baseMetres + y * this.metresPerLayer;
  }

  volume(voxels: number): number {
    return voxels * this.metresPerColumn ** 2 * this.metresPerLayer;
  }

  formatHeight(y: number): string {
    const metres = this.height(y);
    return `${this.isReal ? formatNumber(Number(metres.toFixed(2)), 6) : formatNumber(metres, 4)} m`;
  }

  formatDepth(layers: number): string {
    if (!this.isReal) return `${formatNumber(Number(layers.toFixed(3)) * this.metresPerLayer)} m`;
    const millimetres = Number((1000 * layers * this.metresPerLayer).toFixed(1));
    if (Math.abs(millimetres) < 10) return `${formatNumber(millimetres)} mm`;
    return Math.abs(millimetres) < 1000
      ? `${formatNumber(millimetres / 10)} cm`
      : `${formatNumber(millimetres / 1000)} m`;
  }

  formatLength(columns: number): string {
    const metres = columns * this.metresPerColumn;
    return metres < 1000 ? `${formatNumber(metres)} m` : `${formatNumber(metres / 1000)} km`;
  }

  formatArea(columns: number): string {
    const squareMetres = columns * this.metresPerColumn ** 2;
    return squareMetres < 1e5
      ? `${formatNumber(squareMetres)} m²`
      : `${formatNumber(squareMetres / 1e6)} km²`;
  }

  formatVolume(voxels: number): string {
    const cubicMetres = this.tidy(voxels, this.volume(1));
    return cubicMetres < 1e9 ? `${formatNumber(cubicMetres)} m³` : `${formatNumber(cubicMetres / 1e9)} km³`;
  }

  formatSpeed(columnsPerSecond: number): string {
    const metres = this.tidy(columnsPerSecond, this.metresPerColumn / this.secondsPerSecond);
    return metres < 1e4 ? `${formatNumber(metres, 2)} m/s` : `${formatNumber(metres / 1000, 2)} km/s`;
  }

  formatDischarge(voxelsPerSecond: number): string {
    const cubicMetres = this.tidy(voxelsPerSecond, this.discharge(1));
    return Math.abs(cubicMetres) < 1e9
      ? `${formatNumber(cubicMetres)} m³/s`
      : `${formatNumber(cubicMetres / 1e9)} km³/s`;
  }

  /** Formats the discharge for each unit of width, which is given in voxels a second for each column. */
  formatUnitDischarge(voxelsPerSecond: number): string {
    return `${formatNumber(this.tidy(voxelsPerSecond, this.discharge(1) / this.metresPerColumn))} m²/s`;
  }

  formatRain(rain: number): string {
    if (rain === 0) return 'none';
    return this.isReal
      ? `${formatNumber(this.mmPerHour(rain))} mm/h`
      : `${formatNumber(rain * RAIN_UNIT * this.metresPerLayer, 2)} m/min`;
  }

  /** Converts a reading, less its noise: to a hundredth of the world's unit, or in a real place to 0.0001 of the real one. */
  private tidy(value: number, factor: number): number {
    return this.isReal ? Number((value * factor).toFixed(4)) : Number(value.toFixed(2)) * factor;
  }
}

/** Formats a time as "45 s", "12 min", "1 h 05 min" or "4 d 2 h". */
export function formatDuration(seconds: number): string {
  if (seconds < 119.5) return `${formatNumber(seconds < 10 ? seconds : Math.round(seconds), 3)} s`;
  const minutes = Math.round(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours === 0) return `${minutes} min`;
  if (hours > 72) return `${formatNumber(Math.floor(hours / 24), 6)} d ${hours % 24} h`;
  return minutes % 60 === 0 ? `${hours} h` : `${hours} h ${String(minutes % 60).padStart(2, '0')} min`;
}

/** Returns 1, 2, 5, 10, 20 and so on, from the first that is at least `min` to the last that is at most `max`. */
export function roundSteps(min: number, max: number): number[] {
  const steps = [];
  for (let step = roundStep(min); step <= max; step = roundStep(1.5 * step)) steps.push(step);
  return steps;
}

export function formatNumber(value: number, digits = 3): string {
  return (value + 0).toLocaleString('en-US', {
    maximumSignificantDigits: digits,
    notation: Math.abs(value) < 1e6 ? 'standard' : 'compact',
  });
}

/** Returns the smallest of 1, 2, 5, 10, 20 and so on that is at least `min`. */
export function roundStep(min: number): number {
  const power = 10 ** Math.floor(Math.log10(min));
  return power * ([1, 2, 5].find((factor) => factor * power >= min) ?? 10);
}

export function formatLatitude(degrees: number): string {
  return formatAngle(degrees, 'N', 'S');
}

export function formatLongitude(degrees: number): string {
  return formatAngle(degrees, 'E', 'W');
}

function formatAngle(degrees: number, positive: string, negative: string): string {
  const size = Number(Math.abs(degrees).toFixed(1));
  return size === 0 ? '0°' : `${size}° ${degrees > 0 ? positive : negative}`;
}
