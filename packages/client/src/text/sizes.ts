/** The sizes that tools show: plain counts of voxels, or lengths in a real place. */
import type { Vec3 } from '@spillway/shared/vector';
import type { Units } from './units';

export function formatSpan(columns: number, units: Units): string {
  return units.isReal ? units.formatLength(columns) : String(columns);
}

export function formatRise(layers: number, units: Units): string {
  return units.isReal ? units.formatDepth(layers) : String(layers);
}

export function formatSize([x, y, z]: Vec3, units: Units): string {
  return `${formatSpan(x, units)} × ${formatSpan(z, units)}, ${formatRise(y, units)} high`;
}
