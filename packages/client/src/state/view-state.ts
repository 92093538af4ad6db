import { signal } from '@preact/signals';
import type { FloodLayerName } from '@spillway/shared/flood/layers';
import type { Vec3 } from '@spillway/shared/vector';
import type { MapLayerName } from '../render/map/map-layers';
import type { FloodView } from './flood-view';

export type PanelName =
  'Planet' | 'Water' | 'View' | 'Files' | 'People' | 'Share' | 'Owner' | 'Chat' | 'Keys';

/** The cells at the two ends of a section. */
export interface SectionLine {
  from: Vec3;
  to: Vec3;
}

/** How this player looks at the world. None of it is shared. */
export class ViewState {
  readonly panel = signal<PanelName | null>(null);
  readonly palette = signal(false);
  readonly importing = signal<File | null>(null);
  readonly flying = signal(false);
  readonly map = signal(false);
  /** The layer that the map shows, as a key of `MAP_LAYERS`; or the land's heights, or the latest flood. */
  readonly mapLayer = signal<'heights' | 'flood' | MapLayerName>('heights');
  readonly floodLayer = signal<FloodLayerName>('depth');
  /** Whether the flood map shows the change since the flood before, if there was one. */
  readonly floodChange = signal(false);
  /** The flood layer that was fetched last. */
  readonly flood = signal<FloodView | null>(null);
  readonly arrows = signal(false);
  /** Whether a planet's sea is coloured by h_OQ, its rise or fall since the start. */
  readonly rise = signal(false);
  readonly pins = signal(true);
  readonly statistics = signal(false);
  /** Voxels from this layer up are not shown. */
  readonly cut = signal<number | null>(null);
  /** The spot whose watershed is shaded. */
  readonly spot = signal<Vec3 | null>(null);
  /** The line whose section is charted. */
  readonly section = signal<SectionLine | null>(null);
  /** The id of the fixture whose panel is open. */
  readonly selected = signal<string | null>(null);
  /** The id of the boat that this player sits in. Only `Boating` changes it. */
  readonly aboard = signal<string | null>(null);
}
