/** Parts of the page that its first picture does not need, and whose code is loaded after it. */
import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';

type Part<Props> = (props: Props) => JSX.Element | null;

const loaders = new Set<() => Promise<void>>();

/** Returns a component that loads the real one when it is first shown, unless `prefetchLazyParts` has done so. */
export function lazy<Props extends object>(load: () => Promise<Part<Props>>): Part<Props> {
  const loaded = signal<Part<Props> | null>(null);
  const hasFailed = signal(false);
  const loadOnce = async (): Promise<void> => {
    try {
      loaded.value ??= await load();
    } catch {
      hasFailed.value = true;
    }
  };
  loaders.add(loadOnce);

  return function Lazy(props) {
    useEffect(() => void loadOnce(), []);
    const Loaded = loaded.value;
    if (Loaded) return <Loaded {...props} />;
    return hasFailed.value ? (
      <p class="panel denial" role="alert">
        This part of Spillway did not load. Once you are connected, reload the page.
      </p>
    ) : null;
  };
}

/** Loads every lazy part, so that each opens at once, and with the connection down too. */
export async function prefetchLazyParts(): Promise<void> {
  await Promise.all([...loaders].map((loadOnce) => loadOnce()));
}
