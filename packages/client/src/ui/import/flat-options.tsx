import type { Signal } from '@preact/signals';
import type { Heightmap } from '@spillway/shared/formats/heightmap/heightmap';
import { LIMITS } from '@spillway/shared/limits';
import { MAX_RELIEF, planHeightmap } from '@spillway/shared/terrain/import/heightmap-plan';
import { clamp } from '@spillway/shared/vector';
import type { JSX } from 'preact';
import type { ImportOptions } from '../../session/requests';
import { formatNumber } from '../../text/units';
import { Slider } from '../widgets/controls';
import { NumberField } from '../widgets/number-field';

export interface MapProps {
  map: Omit<Heightmap, 'values'>;
  options: Signal<ImportOptions>;
}

/** Returns the sea level slider's step. It is 1 if the map's range is wide enough, so that exactly 0 can be chosen. */
export function seaStepOf({ min, max }: MapProps['map']): number {
  return max - min > 100 ? 1 : (max - min) / 100 || 1;
}

/** The options for importing a heightmap as a flat world: its crop, its size, its relief and its sea level. */
export function FlatOptions({ map, options }: MapProps): JSX.Element {
  const { across, relief } = planHeightmap(map, options.value);
  const { seaLevel, crop = [0, 0, map.width, map.height] } = options.value;
  const change = (changes: ImportOptions): void => void (options.value = { ...options.value, ...changes });
  const step = seaStepOf(map);
  const dry = Math.floor(map.min) - step;
  const setCrop = (index: number, value: number): void => {
    const [left, top, width, height] = crop.map((old, i) => (i === index ? Math.round(value) || 0 : old));
    const [x, y] = [clamp(left, 0, map.width - 1), clamp(top, 0, map.height - 1)];
    change({ crop: [x, y, clamp(width, 1, map.width - x), clamp(height, 1, map.height - y)] });
  };
  return (
    <>
      <div class="row even" role="group" aria-label="Crop, in pixels">
        {['Left', 'Top', 'Across', 'Down'].map((label, i) => (
          <label key={label} class="field">
            {label}
            <input
              type="number"
              value={crop[i]}
              onChange={(event) => setCrop(i, event.currentTarget.valueAsNumber)}
            />
          </label>
        ))}
      </div>
      <Slider
        label="Columns"
        value={across}
        range={[LIMITS.minSize[0], LIMITS.maxSize[0]]}
        step={8}
        onInput={(size) => change({ size })}
      />
      <Slider
        label="Relief"
        value={relief}
        range={[1, MAX_RELIEF]}
        text={`${relief} layers`}
        onInput={(value) => change({ relief: value })}
      />
      <Slider
        label="Sea level"
        value={seaLevel ?? dry}
        range={[dry, map.max]}
        step={step}
        text={seaLevel === undefined ? 'no sea' : `${formatNumber(seaLevel, 5)}${map.inMetres ? ' m' : ''}`}
        onInput={(value) => change({ seaLevel: value < map.min ? undefined : value })}
      />
      <NumberField
        label={map.inMetres ? 'Sea level in metres' : 'Value at sea level'}
        value={seaLevel}
        placeholder="No sea"
        onChange={(value) => change({ seaLevel: value })}
      />
    </>
  );
}
