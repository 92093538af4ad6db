import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';

interface Props {
  label: string;
  value: number | undefined;
  /** What an empty field means. */
  placeholder?: string;
  /** Called with undefined when the field is emptied. */
  onChange: (value: number | undefined) => void;
}

export function NumberField({ label, value, placeholder, onChange }: Props): JSX.Element {
  // What is being typed is kept, or a render would put the old value back in the middle of a number.
  const typed = useRef<string | null>(null);
  return (
    <label class="field">
      {label}
      <input
        type="number"
        step="any"
        placeholder={placeholder}
        value={typed.current ?? (value === undefined ? '' : String(Number(value.toPrecision(7))))}
        onInput={({ currentTarget }) => (typed.current = currentTarget.value)}
        onBlur={() => (typed.current = null)}
        onChange={({ currentTarget: { valueAsNumber } }) => {
          typed.current = null;
          onChange(Number.isFinite(valueAsNumber) ? valueAsNumber : undefined);
        }}
      />
    </label>
  );
}
