import { effect, type Signal, signal } from '@preact/signals';

/** The version in every key. A value whose format changes must move to the next version and be migrated. */
const VERSION = 1;

export function storageKey(name: string): string {
  return `spillway.${VERSION}.${name}`;
}

/** A signal that this browser remembers. Where storage is off or full it lasts as long as the page. */
export function storedSignal<Value>(name: string, initial: Value): Signal<Value> {
  const key = storageKey(name);
  const value = signal(
    attempt(() => JSON.parse(localStorage.getItem(key) ?? 'null') as Value | null) ?? initial,
  );
  effect(() => {
    const text = JSON.stringify(value.value);
    attempt(() => localStorage.setItem(key, text));
  });
  return value;
}

function attempt<Result>(work: () => Result): Result | null {
  try {
    return work();
  } catch {
    return null;
  }
}
