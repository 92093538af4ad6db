import { signal } from '@preact/signals';
import type { Body } from '@spillway/shared/water/gravity/planet-gravity';
import type { Settings } from '@spillway/shared/water/settings';
import { ONE } from '@spillway/shared/water/units';
import { TILE_COLUMNS } from '@spillway/shared/world/grid';
import type { World } from '@spillway/shared/world/world';
import { float, fwidth, mix, smoothstep, textureLoad, vec3 } from 'three/tsl';
import { DataTexture, IntType, type Node, RedIntegerFormat } from 'three/webgpu';
import { roundStep } from '../../text/units';
import { RISE_COLORS } from '../map/map-colors';
import { isoline, ramp } from '../ramp';
import { sharedUniform } from '../shared-uniform';
import { texelCoords } from '../water/surface-sampler';
import { riseRange } from './rise-range';

/** The most contour lines between no change and either end of the scale. */
const LINES = 5;

/** The scale of h_OQ, in metres. It runs from −range to range. */
export interface RiseLegend {
  range: number;
  lineStep: number;
}

/** Colours a planet's sea by h_OQ: how far it has risen or fallen since the start. */
export class Rise {
  /** This is 1 while the colours are shown, and otherwise 0. */
  readonly shown = sharedUniform(0);
  readonly legend = signal<RiseLegend>({ range: 1, lineStep: 1 });
  /** The legend's values, in layers. */
  private readonly scale = { range: sharedUniform(1), lineStep: sharedUniform(1) };
  private readonly starts: DataTexture;
  private seen: { settings?: Settings; voxels?: number } = {};

  constructor(
    private readonly world: World,
    private readonly body: Body,
  ) {
    const { startLevels, grid } = world;
    this.starts = new DataTexture(startLevels, TILE_COLUMNS, grid.tileCount, RedIntegerFormat, IntType);
    this.starts.needsUpdate = true;
    this.setRange(roundStep(body.metresPerLayer));
  }

  /** Returns whether the picture has changed. */
  update(shown: boolean): boolean {
    const { settings, voxels } = this.world;
    const before = this.legend.peek();
    this.shown.value = Number(shown);
    if (!shown) return false;
    // Start levels come with the voxels of their tile.
    if (voxels.versions.latest !== this.seen.voxels) this.starts.needsUpdate = true;
    if (settings !== this.seen.settings) {
      // When gravity is back at its initial settings, the scale stays as it was while the sea returns.
      const range = riseRange(this.body, settings);
      if (range > 0 && range !== before.range) this.setRange(range);
    }
    this.seen = { settings, voxels: voxels.versions.latest };
    return this.legend.peek() !== before;
  }

  /** Returns 1 for the texel of a basin under the open sky. A basin under a roof has no start level of its own. */
  covers(texel: Node<'int'>): Node<'float'> {
    return float(texel.lessThan(this.world.grid.columnCount));
  }

  /** Returns the h_OQ of a basin whose water is at `level`, in layers. */
  of(texel: Node<'int'>, level: Node<'float'>): Node<'float'> {
    const column = texel.toFloat().mul(this.covers(texel)).toInt();
    return level.sub(textureLoad(this.starts, texelCoords(column)).x.toFloat().div(ONE));
  }

  /** Returns the display colour for a rise in layers. */
  colorOf(rise: Node<'float'>): Node<'vec3'> {
    const { range, lineStep } = this.scale;
    const steps = rise.div(lineStep);
    // A sea that has not moved is all on one line, and on a steep wave the lines would run together.
    const crowding = fwidth(steps);
    const line = isoline(steps, 0.45)
      .mul(smoothstep(1e-3, 4e-3, crowding))
      .mul(smoothstep(0.4, 0.15, crowding));
    return mix(ramp(RISE_COLORS, rise.div(range).mul(0.5).add(0.5)), vec3(0.1), line.mul(0.3));
  }

  dispose(): void {
    this.starts.dispose();
  }

  /** Makes the colours and the legend run from −range to range, in metres. */
  private setRange(range: number): void {
    const legend = { range, lineStep: roundStep(range / LINES) };
    for (const name of ['range', 'lineStep'] as const)
      this.scale[name].value = legend[name] / this.body.metresPerLayer;
    this.legend.value = legend;
  }
}
