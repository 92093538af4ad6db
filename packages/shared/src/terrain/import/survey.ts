/** What a flat import would make, for the page and the command line to tell the user. */
import { formatCount } from '../../refusal';
import type { Vec3 } from '../../vector';
import type { Land } from './land';

/** `pits` is how many breaching opens, whether or not it was asked for. */
export interface LandSurvey extends Pick<Land, 'relief' | 'scale' | 'pits' | 'gapShare' | 'widening'> {
  size: Vec3;
}

function rounded(value: number, digits: number): string {
  return value >= 1000 ? formatCount(Math.round(value)) : String(Number(value.toPrecision(digits)));
}

export function describeSurvey({ size, scale, gapShare, widening }: LandSurvey): string {
  const gaps =
    gapShare > 0
      ? ` ${rounded(100 * gapShare, 2)}% has no data, and is filled in from the ground round it.`
      : '';
  if (!scale) return `${size.join(' × ')} voxels, with no true scale.${gaps}`;
  const { metresPerColumn, metresPerLayer } = scale;
  const stretch = rounded(metresPerColumn / metresPerLayer, 2);
  const narrow =
    widening > 1
      ? ` It is stretched to ${rounded(widening, 3)} times its true width, so its areas and floods are too large. Give it more columns, or a squarer crop.`
      : '';
  return (
    `${size[0]} × ${size[2]} columns of ${rounded(metresPerColumn, 3)} m, in layers of ${rounded(metresPerLayer, 3)} m. ` +
    `Heights are drawn ${stretch === '1' ? 'in true proportion' : `${stretch} times as tall`}.${gaps}${narrow}`
  );
}
