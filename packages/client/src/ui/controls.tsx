/** The parts that panels are made of. */
import type { LucideIcon } from 'lucide-preact';
import type { JSX } from 'preact';

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  onClick: () => void;
  /** For a button that stays down. */
  pressed?: boolean;
  /** Shows the label under the icon, and this in the tooltip. */
  help?: string;
}

export function IconButton({ icon: Icon, label, onClick, pressed, help }: IconButtonProps): JSX.Element {
  return (
    <button
      class={help ? 'icon labelled' : 'icon'}
      aria-label={label}
      aria-pressed={pressed}
      title={help ?? label}
      onClick={onClick}
    >
      <Icon size={help ? 21 : 18} strokeWidth={1.8} aria-hidden />
      {help && <span>{label}</span>}
    </button>
  );
}

interface SliderProps {
  label: string;
  value: number;
  range: readonly [number, number];
  step?: number;
  /** The value as it is read. */
  text?: string;
  onInput: (value: number) => void;
}

export function Slider({
  label,
  value,
  range: [min, max],
  step = 1,
  text = String(value),
  onInput,
}: SliderProps): JSX.Element {
  return (
    <label class="slider">
      <span>{label}</span>
      <input
        type="range"
        {...{ min, max, step, value }}
        aria-label={label}
        aria-valuetext={text}
        onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
      />
      <output>{text}</output>
    </label>
  );
}
