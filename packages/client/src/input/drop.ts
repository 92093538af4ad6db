import type { Signal } from '@preact/signals';

/** Catches a file that is dropped anywhere on the page. Otherwise the browser would leave the page to open it. */
export function catchDrops(into: Signal<File | null>): void {
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    into.value = event.dataTransfer?.files.item(0) ?? null;
  });
}
