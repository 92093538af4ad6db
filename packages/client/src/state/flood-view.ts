import type { FloodClass, FloodLayerName } from '@spillway/shared/flood/layers';
import type { FloodSummary } from '@spillway/shared/flood/packed';

/** One layer of the latest flood, as the map shows it. */
export interface FloodView {
  /** The floods that the world has, newest first. */
  floods: FloodSummary[];
  layer: FloodLayerName;
  /** Whether the values are changes since the flood before. */
  isChange: boolean;
  /** The value of each column. It is empty if there has been no flood. */
  values: Float32Array;
  classes: FloodClass[];
}
