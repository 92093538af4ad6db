import { afterAll, beforeAll, expect, test } from 'vitest';
import { CHECK_NAMES } from '../../tests/kernels/checks';
import { launchBrowser } from '../support/browser';
import { openKernelPage } from '../support/kernel-page';

let browser, page;

beforeAll(async () => {
  browser = await launchBrowser({ webgpu: true });
  page = await openKernelPage(browser);
});

afterAll(() => browser?.close());

test.each(CHECK_NAMES)('%s', async (name) => {
  const seen = await page.evaluate((name) => window.kernels.runCheck(navigator.gpu, name, 'small'), name);
  expect(seen).toBeTypeOf('string');
});

test('the start-up test passes, and fails with any one of its passes doing nothing', async () => {
  await page.evaluate(() => window.kernels.runSelfTest(navigator.gpu));
  for (const pass of [
    'list',
    'transfer',
    'step-open',
    'move',
    'accelerate',
    'weather',
    'feeds',
    'patch',
    'hash',
    'surface',
  ]) {
    const failing = page.evaluate((pass) => window.kernels.runSelfTest(navigator.gpu, pass), pass);
    await expect(failing, pass).rejects.toThrow('The GPU got the wrong');
  }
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
