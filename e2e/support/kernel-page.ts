import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import type { Browser, Page } from 'puppeteer-core';
import { bundle } from '../../scripts/bundle.js';

/** Opens an empty page that has the checks of the WGSL kernels as `window.kernels`. */
export async function openKernelPage(browser: Browser): Promise<Page> {
  const { outputFiles } = await bundle({
    stdin: {
      contents: "export * from './checks'; export * from './check'; export * from './self-test';",
      resolveDir: fileURLToPath(new URL('../../tests/kernels', import.meta.url)),
    },
    format: 'iife',
    globalName: 'kernels',
    write: false,
  });
  // WebGPU needs a secure origin, which loopback is and about:blank is not.
  const server = createServer((_, response) => response.setHeader('Content-Type', 'text/html').end());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await page.addScriptTag({ content: outputFiles[0].text });
    return page;
  } finally {
    server.close();
  }
}
