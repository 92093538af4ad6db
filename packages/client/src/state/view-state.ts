import { signal } from '@preact/signals';
import type { Vec3 } from '@spillway/shared/vector';

export type PanelName =
  'Planet' | 'Water' | 'View' | 'Files' | 'People' | 'Share' | 'Owner' | 'Chat' | 'Keys';

/** How this player looks at the world. None of it is shared. */
export class ViewState {
  readonly panel = signal<PanelName | null>(null);
  readonly palette = signal(false);
  readonly importing = signal<File | null>(null);
  readonly flying = signal(false);
  readonly map = signal(false);
  readonly arrows = signal(false);
  /** Colours a planet's sea by h_OQ: its rise and fall since the start. */
  readonly rise = signal(false);
  readonly pins = signal(true);
  readonly statistics = signal(false);
  /** Voxels from this layer up are not shown. */
  readonly cut = signal<number | null>(null);
  /** The spot whose watershed is shaded. */
  readonly spot = signal<Vec3 | null>(null);
  /** Ids: of the fixture whose panel is open, and of the boat that the camera rides in. */
  readonly selected = signal<string | null>(null);
  readonly riding = signal<string | null>(null);
}
