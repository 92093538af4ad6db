import type { Signal } from '@preact/signals';

/** Takes a file that is dropped anywhere on the page, which the browser would open in the page's place. */
export function catchDrops(into: Signal<File | null>): void {
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    into.value = event.dataTransfer?.files.item(0) ?? null;
  });
}
