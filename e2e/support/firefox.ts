/** Launches Firefox on Linux, with WebGL2 and WebGPU in software. */
import { existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import puppeteer, { type Browser } from 'puppeteer-core';
import { PLAIN_HOST } from './browser';

export function launchFirefox(): Promise<Browser> {
  const { PATH = '', FIREFOX_PATH, CHROME_PATH, DISPLAY } = process.env;
  const executablePath =
    FIREFOX_PATH ??
    ['firefox-esr', 'firefox']
      .flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)))
      .find(existsSync);
  if (!executablePath)
    throw new Error('There is no Firefox. Install one (on Debian: firefox-esr), or set FIREFOX_PATH.');
  if (!DISPLAY)
    throw new Error(
      'Even headless, Firefox has WebGL only with a display. Use: xvfb-run npm run test:firefox',
    );
  // Firefox brings no software Vulkan driver, so it borrows Chromium's.
  const driver = [dirname(realpathSync(CHROME_PATH)), '/usr/lib/chromium']
    .map((folder) => join(folder, 'vk_swiftshader_icd.json'))
    .find(existsSync);
  return puppeteer.launch({
    browser: 'firefox',
    executablePath,
    protocolTimeout: 600_000,
    timeout: 120_000,
    env: { ...process.env, VK_ICD_FILENAMES: driver },
    extraPrefsFirefox: {
      'dom.webgpu.enabled': true,
      'gfx.webgpu.ignore-blocklist': true,
      'webgl.force-enabled': true,
      'network.dns.localDomains': PLAIN_HOST,
    },
  });
}
