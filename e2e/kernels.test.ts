import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { bundle } from '../scripts/bundle.js';
import { launchBrowser } from './browser';
import { CHECK_NAMES } from './kernels/checks';

let server, browser, page;

beforeAll(async () => {
  const { outputFiles } = await bundle({
    stdin: {
      contents: "export * from './checks'; export * from './check';",
      resolveDir: fileURLToPath(new URL('kernels', import.meta.url)),
    },
    format: 'iife',
    globalName: 'kernels',
    write: false,
  });
  // WebGPU needs a secure origin, which loopback is and about:blank is not.
  server = createServer((_, response) => response.setHeader('Content-Type', 'text/html').end());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  browser = await launchBrowser({ webgpu: true });
  page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await page.addScriptTag({ content: outputFiles[0].text });
});

afterAll(async () => {
  await browser?.close();
  server?.close();
});

test.each(CHECK_NAMES)('%s', async (name) => {
  const seen = await page.evaluate((name) => window.kernels.runCheck(navigator.gpu, name, 'small'), name);
  expect(seen).toBeTypeOf('string');
});

test('a validation error fails a check', async () => {
  const failing = page.evaluate(() =>
    window.kernels.withGpu(navigator.gpu, async (gpu) => gpu.write(gpu.buffer(1), new Int32Array(2))),
  );
  await expect(failing).rejects.toThrow('The GPU reported an error');
});

test('a lost device fails a check', async () => {
  const failing = page.evaluate(() =>
    window.kernels.withGpu(navigator.gpu, (gpu) => {
      gpu.device.destroy();
      return gpu.read(gpu.buffer(1));
    }),
  );
  await expect(failing).rejects.toThrow('The device was lost');
});
