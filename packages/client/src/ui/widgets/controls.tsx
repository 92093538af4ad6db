/** The parts that panels are made of. */
import { type Signal, useSignal } from '@preact/signals';
import { type LucideIcon, X } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect } from 'preact/hooks';

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  onClick: () => void;
  /** Whether a toggle button is on. Other buttons leave this out. */
  pressed?: boolean;
  disabled?: boolean;
  /** Text to show with the icon. */
  text?: string;
  help?: string;
}

export function IconButton({
  icon: Icon,
  label,
  onClick,
  pressed,
  disabled,
  text,
  help,
}: IconButtonProps): JSX.Element {
  return (
    <button
      class="icon"
      aria-label={label}
      aria-pressed={pressed}
      disabled={disabled}
      title={help ?? label}
      onClick={onClick}
    >
      <Icon size={18} strokeWidth={1.8} aria-hidden />
      {text && <span>{text}</span>}
    </button>
  );
}

interface SliderProps {
  label: string;
  value: number;
  range: readonly [number, number];
  step?: number;
  /** The value as it is displayed and read aloud. */
  text?: string;
  help?: string;
  onInput: (value: number) => void;
}

export function Slider({
  label,
  value,
  range: [min, max],
  step = 1,
  text = String(value),
  help,
  onInput,
}: SliderProps): JSX.Element {
  return (
    <label class="slider" title={help}>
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

/** A slider over some rising values. It stands at the one that is nearest to `value`. */
export function StopSlider({
  value,
  stops,
  onInput,
  ...rest
}: Omit<SliderProps, 'range' | 'step'> & { stops: readonly number[]; text: string }): JSX.Element {
  const misses = stops.map((stop) => Math.abs(stop - value));
  return (
    <Slider
      {...rest}
      value={misses.indexOf(Math.min(...misses))}
      range={[0, stops.length - 1]}
      onInput={(index) => onInput(stops[index])}
    />
  );
}

interface ChoiceProps<Value extends string> {
  label: string;
  value: Value | undefined;
  /** The label of each value. */
  options: Record<Value, string>;
  onChoose: (value: Value) => void;
}

export function Choice<Value extends string>({
  label,
  value,
  options,
  onChoose,
}: ChoiceProps<Value>): JSX.Element {
  return (
    <div class="choice" role="group" aria-label={label}>
      {(Object.keys(options) as Value[]).map((option) => (
        <button key={option} aria-pressed={option === value} onClick={() => onChoose(option)}>
          {options[option]}
        </button>
      ))}
    </div>
  );
}

export function Switch({ label, on }: { label: string; on: Signal<boolean> }): JSX.Element {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={on.value}
        onChange={(event) => (on.value = event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

/** Disables the controls inside it while there is a reason that the player may not use them. */
export function DisabledIfDenied(props: { denial: string | null; children: ComponentChildren }): JSX.Element {
  return <fieldset disabled={props.denial !== null}>{props.children}</fieldset>;
}

export function DenialNotice({ text }: { text: string | null }): JSX.Element | null {
  return text ? <p class="denial">{text}</p> : null;
}

export function Card({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose?: () => void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class="panel card" aria-label={title}>
      <div class="row spread">
        <h2>
          <bdi>{title}</bdi>
        </h2>
        {onClose && <IconButton icon={X} label="Close" onClick={onClose} />}
      </div>
      {children}
    </section>
  );
}

export function Facts({ facts }: { facts: Record<string, string | number> }): JSX.Element {
  return (
    <dl class="facts">
      {Object.entries(facts).flatMap(([name, value]) => [
        <dt key={name}>{name}</dt>,
        <dd key={`${name} value`}>{value}</dd>,
      ])}
    </dl>
  );
}

export function Ramp({ colors, labels }: { colors: readonly string[]; labels: string[] }): JSX.Element {
  return (
    <div>
      <div class="ramp" style={{ background: `linear-gradient(to right, ${colors.join()})` }} />
      <div class="row spread quiet">
        {labels.map((label) => (
          <span key={label}>{label}</span>
        ))}
      </div>
    </div>
  );
}

/** Polls a value for as long as the component is mounted. It is for values that change too often to be signals. */
export function usePolled<Value>(ask: () => Value | Promise<Value>, everyMs: number): Value | undefined {
  const latest = useSignal<Value | undefined>(undefined);
  useEffect(() => {
    let timer: number | null = 0;
    const poll = async (): Promise<void> => {
      latest.value = await ask();
      if (timer !== null) timer = window.setTimeout(() => void poll(), everyMs);
    };
    void poll();
    return () => {
      clearTimeout(timer ?? 0);
      timer = null;
    };
  }, []);
  return latest.value;
}
