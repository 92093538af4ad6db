import { LIMITS } from '@spillway/shared/limits';
import { formatCount } from '@spillway/shared/refusal';
import { metresPerValueOf, PLAIN_DEPTH } from '@spillway/shared/terrain/import/planet-map-plan';
import { DEFAULT_SIDE } from '@spillway/shared/terrain/planet-plan';
import type { JSX } from 'preact';
import type { ImportOptions } from '../../session/requests';
import { formatNumber } from '../../text/units';
import { Slider } from '../widgets/controls';
import { NumberField } from '../widgets/number-field';
import { type MapProps, seaStepOf } from './flat-options';

/**
 * The options for importing a heightmap as a planet: its size, its sea level, and the metres per unit of its values.
 */
export function PlanetOptions({ map, options }: MapProps): JSX.Element {
  const { planet = {}, seaLevel = map.min } = options.value;
  const { side = DEFAULT_SIDE } = planet;
  const metresPerValue = metresPerValueOf(map, planet);
  const change = (changes: ImportOptions): void => void (options.value = { ...options.value, ...changes });
  const metresTo = (value: number): string =>
    formatCount(Math.round(Math.abs(value - seaLevel) * metresPerValue));
  return (
    <>
      <Slider
        label="Columns"
        value={side}
        range={LIMITS.planetSide}
        step={32}
        text={`${side} a side`}
        onInput={(value) => change({ planet: { ...planet, side: value } })}
      />
      <Slider
        label="Sea level"
        value={seaLevel}
        range={[Math.floor(map.min), map.max]}
        step={seaStepOf(map)}
        text={formatNumber(seaLevel, 5)}
        onInput={(value) => change({ seaLevel: value })}
      />
      <div class="row even">
        <NumberField
          label="Value at sea level"
          value={seaLevel}
          onChange={(value = seaLevel) => change({ seaLevel: value })}
        />
        <NumberField
          label="Metres per value"
          value={metresPerValue}
          onChange={(value = 0) =>
            change({ planet: { ...planet, metresPerValue: value > 0 ? value : undefined } })
          }
        />
      </div>
      <p class="quiet">
        {seaLevel >= map.min
          ? `The deepest sea is ${seaLevel > map.min ? metresTo(map.min) : formatCount(PLAIN_DEPTH)} m. `
          : 'There is no sea. '}
        {seaLevel < map.max ? `The highest land is ${metresTo(map.max)} m.` : 'There is no land.'}
        {!isWholePlanet(map) &&
          ' The map of a whole planet is twice as wide as high, so this one is stretched.'}
      </p>
    </>
  );
}

function isWholePlanet({ width, height }: MapProps['map']): boolean {
  return Math.abs(width / height - 2) <= 0.1;
}
