import { signal } from '@preact/signals';
import type { World } from '@spillway/shared/world/world';
import { mix, uniform } from 'three/tsl';
import { Color, type Node, Vector3 } from 'three/webgpu';
import type { Engine } from '../../engine/engine';
import type { Units } from '../../text/units';
import { blendStops } from '../ramp';
import { ColumnField } from './column-field';
import { LAYER_STOPS, type LayerLegend, legendOf, type MapLayer } from './map-layers';

/** Colours the map by the chosen layer. One shader serves every layer, so choosing another compiles nothing. */
export class LayerPaint {
  readonly field: ColumnField;
  /** This is 1 while a layer is shown, and otherwise 0. */
  readonly shown = uniform(0);
  readonly legend = signal<LayerLegend | null>(null);
  private readonly range = uniform(1);
  private readonly signed = uniform(0);
  private readonly stops = Array.from({ length: LAYER_STOPS }, () => uniform(new Vector3()));
  private layer: MapLayer | null = null;

  constructor(
    private readonly world: World<Engine>,
    private readonly units: Units,
  ) {
    this.field = new ColumnField(world.grid);
  }

  /** Shows a layer, or none. Returns whether the picture has changed. */
  update(layer: MapLayer | null): boolean {
    const { world, units, field } = this;
    const isOther = layer !== this.layer;
    if (isOther) this.choose(layer);
    if (!layer) return isOther;
    const changed = field.update(
      (tile) => layer.versionOf(world, tile),
      (column) => layer.valueAt(world, column, units),
    );
    if (!changed) return false;
    this.legend.value = legendOf(layer, field.totals, units);
    this.range.value = this.legend.value.range;
    return true;
  }

  colorOf(value: Node<'float'>): Node<'vec3'> {
    const root = value.abs().div(this.range).sqrt().mul(value.sign());
    return blendStops(this.stops, mix(root, root.mul(0.5).add(0.5), this.signed));
  }

  dispose(): void {
    this.field.dispose();
  }

  private choose(layer: MapLayer | null): void {
    this.layer = layer;
    this.field.forget();
    this.legend.value = null;
    this.shown.value = Number(layer !== null);
    this.signed.value = Number(layer?.isSigned ?? false);
    layer?.colors.forEach((hex, i) => this.stops[i].value.fromArray(new Color(hex).toArray()));
  }
}
