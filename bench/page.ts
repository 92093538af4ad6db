/** Measures what a real browser fetches of the page before its first picture of the first world. */
import type { Backend } from '../e2e/support/browser';
import { firstLoadOf, MAX_FIRST_LOAD_BYTES } from '../e2e/support/first-load';
import { withHost } from './host';
import { Visit } from './join/visit';
import { addRow, figure, printTable } from './report';

const VISITS: [Backend, string][] = [
  ['WebGPU', 'Secure origin: Brotli'],
  ['WebGL2', 'Plain http: gzip'],
];

/** Returns the paths that the page fetched before its first picture, and the bytes of the responses. */
export async function fetchPage(backend: Backend, link: URL): Promise<{ files: string[]; bytes: number }> {
  const fetched = await Visit.make(backend, link, ({ page }) => firstLoadOf(page));
  return {
    files: fetched.map(({ path }) => path),
    bytes: fetched.reduce((sum, { bytes }) => sum + bytes, 0),
  };
}

export async function benchPage(): Promise<void> {
  const rows = [['Visit', 'Drawn with', 'Requests', 'Bytes', 'Aim']];
  await withHost(['valley'], async ({ link }) => {
    for (const [backend, name] of VISITS) {
      const { files, bytes } = await fetchPage(backend, link);
      addRow(rows, [name, backend, `${files.length}`, figure(bytes), figure(MAX_FIRST_LOAD_BYTES)]);
      if (bytes > MAX_FIRST_LOAD_BYTES) process.exitCode = 1;
    }
  });
  printTable('The page, up to its first picture', rows);
}
