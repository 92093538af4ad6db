/** State that outlasts closing a panel, for as long as the page is open. */
import { type Signal, signal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';

const states = new Map<string, Signal<unknown>>();

/** The page's one signal with this key. Only the first call uses `initial`. */
export function panelState<Value>(key: string, initial: Value): Signal<Value> {
  if (!states.has(key)) states.set(key, signal(initial));
  return states.get(key) as Signal<Value>;
}

interface DisclosureProps {
  title: string;
  isOpenAtFirst?: boolean;
  children: ComponentChildren;
}

/** A folding section that is still open when its panel is opened again. */
export function Disclosure({ title, isOpenAtFirst = false, children }: DisclosureProps): JSX.Element {
  const isOpen = panelState(`disclosure ${title}`, isOpenAtFirst);
  return (
    <details open={isOpen.value} onToggle={(event) => (isOpen.value = event.currentTarget.open)}>
      <summary>{title}</summary>
      {children}
    </details>
  );
}

/** The properties that make a signal hold the text of an `<input>`. */
export function boundTo(text: Signal<string>): Pick<JSX.InputHTMLAttributes, 'onInput'> & { value: string } {
  return { value: text.value, onInput: (event) => (text.value = event.currentTarget.value) };
}
