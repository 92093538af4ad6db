import type { Signal } from '@preact/signals';
import type { Heightmap } from '@spillway/shared/formats/heightmap/heightmap';
import { LIMITS } from '@spillway/shared/limits';
import { formatCount } from '@spillway/shared/refusal';
import { MAX_RELIEF, planColumns } from '@spillway/shared/terrain/import/heightmap-plan';
import type { LandSurvey } from '@spillway/shared/terrain/import/survey';
import { clamp } from '@spillway/shared/vector';
import type { JSX } from 'preact';
import type { ImportOptions } from '../../session/requests';
import { formatNumber } from '../../text/units';
import { Slider } from '../widgets/controls';
import { NumberField } from '../widgets/number-field';
import { TrueSize } from './true-size';

export interface MapProps {
  map: Omit<Heightmap, 'values'>;
  options: Signal<ImportOptions>;
}

/** Returns the sea level slider's step. It is 1 if the map's range is wide enough, so that exactly 0 can be chosen. */
export function seaStepOf({ min, max }: MapProps['map']): number {
  return max - min > 100 ? 1 : (max - min) / 100 || 1;
}

/** A flat world that is made in the page is ready for a flood, unless the user says otherwise. */
export const FLAT_DEFAULTS = { breach: false, openEdges: true, soak: true };

/** The options for importing a heightmap as a flat world. The survey is null until the first one has arrived. */
export function FlatOptions({ map, options, survey }: MapProps & { survey: LandSurvey | null }): JSX.Element {
  const { across } = planColumns(map, options.value);
  const relief = options.value.relief ?? Math.max(Math.round(survey?.relief ?? 1), 1);
  const { seaLevel, crop = [0, 0, map.width, map.height] } = options.value;
  const change = (changes: ImportOptions): void => void (options.value = { ...options.value, ...changes });
  const step = seaStepOf(map);
  const dry = Math.floor(map.min) - step;
  const setCrop = (index: number, value: number): void => {
    const [left, top, width, height] = crop.map((old, i) => (i === index ? Math.round(value) || 0 : old));
    const [x, y] = [clamp(left, 0, map.width - 1), clamp(top, 0, map.height - 1)];
    change({ crop: [x, y, clamp(width, 1, map.width - x), clamp(height, 1, map.height - y)] });
  };
  const checkbox = (option: keyof typeof FLAT_DEFAULTS, label: string, help: string): JSX.Element => (
    <label class="switch" title={help}>
      <input
        type="checkbox"
        checked={options.value[option] ?? FLAT_DEFAULTS[option]}
        onChange={(event) => change({ [option]: event.currentTarget.checked })}
      />
      {label}
    </label>
  );
  return (
    <>
      <div class="row even" role="group" aria-label="Crop, in pixels">
        {['Left', 'Top', 'Across', 'Down'].map((label, i) => (
          <NumberField
            key={label}
            label={label}
            value={crop[i]}
            onChange={(value = 0) => setCrop(i, value)}
          />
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
        text={`${relief} ${relief === 1 ? 'layer' : 'layers'}`}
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
        placeholder={map.inMetres && map.min <= 0 ? 'No sea. Type 0 for a coast.' : 'No sea'}
        onChange={(value) => change({ seaLevel: value })}
      />
      {map.metresPerPixel === null && <TrueSize map={map} options={options} />}
      {checkbox(
        'breach',
        `Breach false pits${survey ? ` (${formatCount(survey.pits)} found)` : ''}`,
        'Cuts a channel where a road over a culvert, or a gorge narrower than a column, would hold water back',
      )}
      {seaLevel === undefined &&
        checkbox('openEdges', 'Water runs off the edges', 'Otherwise the edges are walls')}
      {checkbox('soak', 'Ground soaks up rain', 'Grass soaks up 10 mm an hour, and rock and paving nothing')}
    </>
  );
}
