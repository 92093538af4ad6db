import type { WorldSpec } from '@spillway/shared/world/spec';

/**
 * Converts voxels to metres, by the world's scale if it has one, and otherwise at a metre a voxel. Time is not scaled.
 */
export class Units {
  readonly metresPerColumn: number;
  readonly metresPerLayer: number;
  readonly baseMetres: number;

  constructor({ scale }: Pick<WorldSpec, 'scale'>) {
    this.metresPerColumn = scale?.metresPerColumn ?? 1;
    this.metresPerLayer = scale?.metresPerLayer ?? 1;
    this.baseMetres = scale?.baseMetres ?? 0;
  }

  height(y: number): number {
    return this.baseMetres + y * this.metresPerLayer;
  }

  volume(voxels: number): number {
    return voxels * this.metresPerColumn ** 2 * this.metresPerLayer;
  }

  formatHeight(y: number): string {
    return `${formatNumber(this.height(y), 4)} m`;
  }

  formatDepth(layers: number): string {
    return `${formatNumber(Number(layers.toFixed(3)) * this.metresPerLayer)} m`;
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
    const cubicMetres = this.volume(Number(voxels.toFixed(2)));
    return cubicMetres < 1e9 ? `${formatNumber(cubicMetres)} m³` : `${formatNumber(cubicMetres / 1e9)} km³`;
  }

  formatSpeed(columnsPerSecond: number): string {
    const metres = columnsPerSecond * this.metresPerColumn;
    return metres < 1e4 ? `${formatNumber(metres, 2)} m/s` : `${formatNumber(metres / 1000, 2)} km/s`;
  }

  formatDischarge(voxelsPerSecond: number): string {
    const cubicMetres = this.volume(Number(voxelsPerSecond.toFixed(2)));
    return Math.abs(cubicMetres) < 1e9
      ? `${formatNumber(cubicMetres)} m³/s`
      : `${formatNumber(cubicMetres / 1e9)} km³/s`;
  }
}

export function formatNumber(value: number, digits = 3): string {
  return (value + 0).toLocaleString('en-US', {
    maximumSignificantDigits: digits,
    notation: Math.abs(value) < 1e5 ? 'standard' : 'compact',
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
