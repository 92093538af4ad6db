import { formatNumber, type Measures } from '../app/measures';

const CUBIC_KILOMETRE = 1e9;

/** One unit for a chart's axis and for every reading beside it. Discharges come in voxels a second. */
export interface DischargeAxis {
  unit: string;
  /** The least that the axis spans, so that a ripple is no flood. */
  least: number;
  place: (discharge: number) => number;
  format: (discharge: number) => string;
}

export function dischargeAxis(measures: Measures, discharges: readonly number[]): DischargeAxis {
  const isVast = measures.volume(Math.max(1, ...discharges)) >= CUBIC_KILOMETRE;
  const unit = isVast ? 'km³/s' : 'm³/s';
  const place = (discharge: number): number => measures.volume(discharge) / (isVast ? CUBIC_KILOMETRE : 1);
  return {
    unit,
    least: place(1),
    place,
    format: (discharge) => `${formatNumber(place(Number(discharge.toFixed(2))))} ${unit}`,
  };
}
