/** The layers that the map can show in place of the land's heights. Each is a number for each column, with a legend. */
import { WALL_SPAN } from '@spillway/shared/water/slots';
import { ONE } from '@spillway/shared/water/units';
import { TILE_COLUMNS } from '@spillway/shared/world/grid';
import { fillAt } from '@spillway/shared/world/start-bed';
import type { World } from '@spillway/shared/world/world';
import type { Engine } from '../../engine/engine';
import { formatNumber, roundStep, type Units } from '../../text/units';
import type { FieldTotals } from './column-field';
import { FILL_COLORS } from './map-colors';

export interface MapLayer {
  label: string;
  /** What the colours stand for, as a sentence under the legend. */
  caption: string;
  /** `LAYER_STOPS` colours, from the low end of the scale to the high end. */
  colors: readonly string[];
  /** The unit of the values and of the legend. */
  unit: string;
  /** Whether the scale runs from −range, and not from 0. */
  isSigned: boolean;
  /** The narrowest range that the scale takes, so that an almost empty layer does not show noise in full colour. */
  minRange(units: Units): number;
  /** A number that changes whenever a tile's values may have. */
  versionOf(world: World<Engine>, tile: number): number;
  valueAt(world: World<Engine>, column: number, units: Units): number;
  facts(totals: FieldTotals, units: Units): Record<string, string>;
}

export const LAYER_STOPS = 7;

/** Changes whenever a tile's bed may have. */
function bedVersionOf({ basins, voxels, water }: World<Engine>, tile: number): number {
  // A tile of nothing but air changes no voxel when it arrives.
  const hasArrived = basins.shape[tile * TILE_COLUMNS] !== WALL_SPAN;
  return voxels.versions.ofTile[tile] + water.sandVersions.ofTile[tile] + Number(hasArrived);
}

export const MAP_LAYERS = {
  cutAndFill: {
    label: 'Cut and fill',
    caption: 'How far the ground lies under or over where it was when the world was made.',
    colors: FILL_COLORS,
    unit: 'm',
    isSigned: true,
    minRange: ({ metresPerLayer }) => metresPerLayer / 2,
    versionOf: bedVersionOf,
    valueAt: (world, column, { metresPerLayer }) => (fillAt(world, column) / ONE) * metresPerLayer,
    facts: ({ below, above }, units) => ({
      Cut: units.formatVolume(-below / units.metresPerLayer),
      Filled: units.formatVolume(above / units.metresPerLayer),
    }),
  },
} satisfies Record<string, MapLayer>;

export type MapLayerName = keyof typeof MAP_LAYERS;

export interface LayerLegend {
  layer: MapLayer;
  /** The value at the high end of the scale. Colours go by the square root of a value's share of it, to show small ones. */
  range: number;
  /** Labels for evenly spaced places along the colours. */
  labels: string[];
  facts: Record<string, string>;
}

export function legendOf(layer: MapLayer, totals: FieldTotals, units: Units): LayerLegend {
  const range = roundStep(Math.max(totals.max, -totals.min, layer.minRange(units)));
  const [quarter, whole] = [formatNumber(range / 4), `${formatNumber(range)} ${layer.unit}`];
  const labels = layer.isSigned
    ? [`−${whole}`, `−${quarter}`, '0', `+${quarter}`, `+${whole}`]
    : ['0', quarter, whole];
  return { layer, range, labels, facts: layer.facts(totals, units) };
}
