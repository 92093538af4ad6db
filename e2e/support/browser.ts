/** Finds a Chrome or Chromium for the tests, gets one where there is none, and launches it. */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { Browser as Product, getInstalledBrowsers, install } from '@puppeteer/browsers';
import puppeteer, { type Browser } from 'puppeteer-core';

/** The Chrome release that this version of Puppeteer is made for. */
const DOWNLOADED_VERSION = '148.0.7778.97';
const CACHE = join(homedir(), '.cache', 'puppeteer');
const NAMES = ['chromium', 'google-chrome', 'google-chrome-stable', 'chromium-browser', 'chrome'];

const BASE_FLAGS = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  // On a software GPU, painting the panels would compile shaders of its own.
  '--disable-gpu-rasterization',
  // The address bar of each new window would load pages of its own, which takes a second.
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI',
];
/** If any of these is missing there is still an adapter, but its device is lost as soon as a canvas uses it. */
const WEBGPU_FLAGS = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
];
/**
 * With SPILLWAY_TEST_MESA set, WebGL2 is drawn by Mesa's llvmpipe and not by SwiftShader. It is faster, as it keeps its
 * compiled shaders on disk. It needs Linux, and Chromium does not accept it for WebGPU.
 */
const WEBGL_FLAGS = [
  ...(process.env.SPILLWAY_TEST_MESA
    ? ['--enable-gpu', '--ignore-gpu-blocklist', '--use-angle=gl-egl', '--disable-gpu-compositing']
    : ['--enable-unsafe-swiftshader']),
  // A machine that has a GPU would otherwise offer WebGPU.
  '--disable-features=WebGPUService',
];
const MESA_ENV = { EGL_PLATFORM: 'surfaceless', LIBGL_ALWAYS_SOFTWARE: '1' };
/** A headless browser uses the GPU only when told to. On Linux it reaches it through Vulkan, with no window system. */
const REAL_GPU_FLAGS = [
  '--enable-gpu',
  '--ignore-gpu-blocklist',
  ...(process.platform === 'linux'
    ? ['--use-angle=vulkan', '--enable-features=Vulkan', '--disable-vulkan-surface']
    : []),
];
const UNCAPPED_FLAGS = ['--disable-frame-rate-limit', '--disable-gpu-vsync'];

/** A name for this machine that is not a secure origin over plain http, so a browser offers no WebGPU or Brotli. */
export const PLAIN_HOST = 'classroom.test';

export type Backend = 'WebGPU' | 'WebGL2';

const isRoot = process.getuid?.() === 0;
const isShell = (path: string): boolean => path.includes('headless-shell');

interface BrowserOptions {
  webgpu: boolean;
  /** Draws on this machine's GPU, and not in software. */
  realGpu?: boolean;
  /** Draws frames as fast as they come, and not at the screen's rate. */
  uncapped?: boolean;
  /** Optimises JavaScript late and lightly, since a page that lives for seconds would not win back the compiler's time. */
  shortLived?: boolean;
  /**
   * Avoids the headless shell, which has no warning page for a certificate, and sends mouse events without end while
   * the pointer is locked.
   */
  full?: boolean;
}

function graphicsFlags({ webgpu, realGpu }: BrowserOptions): string[] {
  if (!realGpu) return webgpu ? WEBGPU_FLAGS : WEBGL_FLAGS;
  return [...REAL_GPU_FLAGS, webgpu ? '--enable-unsafe-webgpu' : '--disable-features=WebGPUService'];
}

export async function launchBrowser(options: BrowserOptions): Promise<Browser> {
  const usual = await provideBrowser();
  const executablePath = options.full && isShell(usual) ? await obtainBrowser() : usual;
  return puppeteer.launch({
    executablePath,
    headless: isShell(executablePath) ? 'shell' : true,
    env: { ...process.env, ...(!options.realGpu && MESA_ENV) },
    // One call into a page can take minutes on software rendering.
    protocolTimeout: 600_000,
    timeout: 120_000,
    args: [
      ...(isRoot ? ['--no-sandbox'] : []),
      ...BASE_FLAGS,
      ...graphicsFlags(options),
      ...(options.uncapped ? UNCAPPED_FLAGS : []),
      ...(options.shortLived ? ['--js-flags=--max-opt=2 --invocation-count-for-maglev=3000'] : []),
      `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`,
    ],
  });
}

/** Vitest's global set-up. The test processes inherit CHROME_PATH. */
export async function setup(): Promise<void> {
  process.env.CHROME_PATH = await provideBrowser();
}

async function provideBrowser(): Promise<string> {
  const chosen = process.env.CHROME_PATH || process.env.PUPPETEER_EXECUTABLE_PATH;
  if (chosen) {
    if (existsSync(chosen)) return chosen;
    throw new Error(`There is no browser at ${chosen}. Correct or unset CHROME_PATH.`);
  }
  return obtainBrowser();
}

async function obtainBrowser(): Promise<string> {
  const found = await findBrowser();
  if (found) return found;

  const failures: string[] = [];
  const installers: (() => Promise<void> | void)[] = [download, installPackage];
  for (const obtain of installers) {
    try {
      await obtain();
      const obtained = await findBrowser();
      if (obtained) return obtained;
      failures.push('A browser was installed but does not start; system libraries may be missing.');
    } catch (error) {
      failures.push(error instanceof Error ? error.message : String(error));
    }
  }
  throw new Error(
    [
      'The browser tests need Chrome or Chromium. None was found, and getting one failed:',
      ...failures.map((failure) => `  - ${failure}`),
      'Install one (on Debian: sudo apt-get install chromium), or set CHROME_PATH to its executable.',
    ].join('\n'),
  );
}

async function findBrowser(): Promise<string | undefined> {
  const { PATH = '', PROGRAMFILES, LOCALAPPDATA } = process.env;
  const downloads = await getInstalledBrowsers({ cacheDir: CACHE });
  return [
    ...NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name))),
    '/opt/google/chrome/chrome',
    '/snap/bin/chromium',
    ...['Google Chrome', 'Chromium'].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
    ...[PROGRAMFILES, process.env['PROGRAMFILES(X86)'], LOCALAPPDATA].flatMap((folder) =>
      folder ? [join(folder, 'Google/Chrome/Application/chrome.exe')] : [],
    ),
    ...downloads.filter(({ browser }) => browser === Product.CHROME).map((each) => each.executablePath),
  ].find(canStart);
}

/** On Linux the file may be a stub for a snap, or lack its libraries. */
function canStart(path: string): boolean {
  if (!existsSync(path)) return false;
  return process.platform !== 'linux' || spawnSync(path, ['--version'], { timeout: 60_000 }).status === 0;
}

async function download(): Promise<void> {
  console.error(`No Chrome or Chromium found. Downloading Chrome ${DOWNLOADED_VERSION} to ${CACHE}…`);
  await install({
    browser: Product.CHROME,
    buildId: DOWNLOADED_VERSION,
    cacheDir: CACHE,
    baseUrl: process.env.PUPPETEER_DOWNLOAD_BASE_URL,
  });
}

function installPackage(): void {
  console.error("Installing the system's Chromium…");
  for (const command of ['apt-get update -qq', 'apt-get install -y -qq chromium']) {
    // With -n, sudo fails where it would ask for a password.
    const [program, ...args] =
      `${isRoot ? '' : 'sudo -n '}env DEBIAN_FRONTEND=noninteractive ${command}`.split(' ');
    if (spawnSync(program, args, { stdio: ['ignore', 2, 2] }).status !== 0) {
      throw new Error(`"${command}" failed. It needs apt, and root or sudo without a password.`);
    }
  }
}
