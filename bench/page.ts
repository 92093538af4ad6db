/** Measures what a real browser fetches of the page before its first picture of the first world. */
import type { Backend } from '../e2e/support/browser';
import { withHost } from './host';
import { ThrottledProxy } from './join/throttled-proxy';
import { Visit } from './join/visit';
import { addRow, figure, printTable } from './report';

const AIM_BYTES = 600_000;
const VISITS: [Backend, string][] = [
  ['WebGPU', 'Secure origin: Brotli'],
  ['WebGL2', 'Plain http: gzip'],
];

/** Returns the paths that the page and its workers fetched, and the bytes of all responses with their headers. */
export async function fetchPage(backend: Backend, link: URL): Promise<{ files: string[]; bytes: number }> {
  const proxy = await ThrottledProxy.open(link);
  try {
    return await Visit.make(backend, proxy.link, () =>
      Promise.resolve({ files: [...proxy.files], bytes: proxy.bytes.http }),
    );
  } finally {
    proxy.close();
  }
}

export async function benchPage(): Promise<void> {
  const rows = [['Visit', 'Drawn with', 'Requests', 'Bytes', 'Aim']];
  await withHost(['valley'], async ({ link }) => {
    for (const [backend, name] of VISITS) {
      const { files, bytes } = await fetchPage(backend, link);
      addRow(rows, [name, backend, `${files.length}`, figure(bytes), figure(AIM_BYTES)]);
      if (bytes > AIM_BYTES) process.exitCode = 1;
    }
  });
  printTable('The page, up to its first picture', rows);
}
