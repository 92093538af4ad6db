import type { JSX } from 'preact';

interface Props {
  label: string;
  value: number | undefined;
  /** What an empty field means. */
  placeholder?: string;
  /** Called with undefined when the field is emptied. */
  onChange: (value: number | undefined) => void;
}

export function NumberField({ label, value, placeholder, onChange }: Props): JSX.Element {
  return (
    <label class="field">
      {label}
      <input
        type="number"
        step="any"
        placeholder={placeholder}
        value={value === undefined ? '' : Number(value.toPrecision(7))}
        onChange={({ currentTarget: { valueAsNumber } }) =>
          onChange(Number.isFinite(valueAsNumber) ? valueAsNumber : undefined)
        }
      />
    </label>
  );
}
