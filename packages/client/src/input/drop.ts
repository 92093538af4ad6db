import type { Signal } from '@preact/signals';
import { bundle } from '../files/bundle';

/** Catches the files that are dropped anywhere on the page. Otherwise the browser would leave the page to open them. */
export function catchDrops(into: Signal<File | null>): void {
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    into.value = bundle(event.dataTransfer?.files);
  });
}
