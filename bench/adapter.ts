/** Finds a WebGPU adapter in Node, through Dawn. */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { create, globals } from 'webgpu';

export interface Adapter {
  api: GPU;
  name: string;
  /** A software adapter's times say nothing about a GPU's. */
  isSoftware: boolean;
}

const SWIFTSHADER = 'vk_swiftshader_icd.json';
const BROWSER_FOLDERS = ['/usr/lib/chromium', '/opt/google/chrome', '/usr/lib64/chromium-browser'];

Object.assign(globalThis, globals);
/** Node aborts if this is garbage-collected while a device is in use. Dawn would round timestamps to 66 µs. */
const api = create(['disable-dawn-features=timestamp_quantization']);

export async function findAdapter(): Promise<Adapter> {
  const adapter = await api.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) return restartOnSwiftShader();
  const { device, description, architecture, isFallbackAdapter } = adapter.info;
  return {
    api,
    name: [device, description].filter(Boolean).join(', '),
    isSoftware: isFallbackAdapter || /swiftshader|software/i.test(architecture),
  };
}

/** Restarts on the software Vulkan driver that Chromium ships, since the library path is only read as a process starts. */
function restartOnSwiftShader(): never {
  const folder = BROWSER_FOLDERS.find((each) => existsSync(join(each, SWIFTSHADER)));
  if (!folder || process.env.VK_ICD_FILENAMES) {
    console.error('There is no WebGPU adapter. Install a Vulkan driver, or Chromium for its software one.');
    process.exit(1);
  }
  console.error(`No GPU found, so this runs on the software adapter in ${folder}.`);
  const env = {
    ...process.env,
    VK_ICD_FILENAMES: join(folder, SWIFTSHADER),
    LD_LIBRARY_PATH: [folder, process.env.LD_LIBRARY_PATH].filter(Boolean).join(delimiter),
  };
  process.exit(spawnSync(process.execPath, process.argv.slice(1), { env, stdio: 'inherit' }).status ?? 1);
}
