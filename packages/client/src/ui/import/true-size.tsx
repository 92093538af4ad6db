import type { Signal } from '@preact/signals';
import { useSignal } from '@preact/signals';
import type { Heightmap } from '@spillway/shared/formats/heightmap/heightmap';
import type { JSX } from 'preact';
import type { ImportOptions } from '../../session/requests';
import { NumberField } from '../widgets/number-field';

interface Props {
  map: Pick<Heightmap, 'inMetres'>;
  options: Signal<ImportOptions>;
}

type Metres = Partial<NonNullable<ImportOptions['metres']>>;

/** Asks for the true size of a map whose file does not give it. The world has a scale once every field is filled. */
export function TrueSize({ map, options }: Props): JSX.Element {
  const typed = useSignal<Metres>(options.value.metres ?? {});
  const field = (name: keyof Metres, label: string): JSX.Element => (
    <NumberField
      label={label}
      value={typed.value[name]}
      placeholder="Unknown"
      onChange={(value) => {
        const { across, low, high } = (typed.value = { ...typed.value, [name]: value });
        const isWhole = across !== undefined && (map.inMetres || (low !== undefined && high !== undefined));
        options.value = { ...options.value, metres: isWhole ? { across, low, high } : undefined };
      }}
    />
  );
  return (
    <div class="row even" role="group" aria-label="The true size of the whole map">
      {field('across', 'True length, m')}
      {!map.inMetres && field('low', 'Lowest, m')}
      {!map.inMetres && field('high', 'Highest, m')}
    </div>
  );
}
