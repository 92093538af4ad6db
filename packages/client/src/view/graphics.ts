import type { Slots } from '@spillway/shared/water/slots';
import { ColorManagement, LinearSRGBColorSpace, WebGPURenderer } from 'three/webgpu';
import type { Engine } from '../engine/engine';
import { GpuEngine } from '../engine/gpu-engine';
import { WorkerEngine } from '../engine/worker-engine';
import { Gpu } from '../gpu/gpu';

export interface Quality {
  antialias: boolean;
  /** The picture is scaled down to about this many. */
  pixels: number;
  /** No shadows and no work for each pixel of ground; and it is drawn only when something changes. */
  plain: boolean;
}

const QUALITIES = {
  high: { antialias: true, pixels: 4_000_000, plain: false },
  low: { antialias: false, pixels: 350_000, plain: true },
} satisfies Record<string, Quality>;

/** A renderer, and the engine that goes with it. */
export interface Graphics {
  backend: 'WebGPU' | 'WebGL2';
  /** There is no GPU, and the browser draws on the CPU. */
  software: boolean;
  quality: Quality;
  /** Whether the picture may be coarsened to hold the frame rate. Not if the player has named a quality. */
  adapts: boolean;
  renderer: WebGPURenderer;
  createEngine(slots: Slots): Engine;
  /** Resolves when what was drawn so far is done. */
  idle(): Promise<void>;
  lost: Promise<unknown>;
}

/** WebGPU where the browser offers it, and otherwise WebGL2 with the water in a worker. */
export async function openGraphics(): Promise<Graphics> {
  const adapter = await ('gpu' in navigator
    ? navigator.gpu.requestAdapter({ powerPreference: 'high-performance' })
    : null);
  const device = await adapter?.requestDevice().catch(() => undefined);
  const software = device ? adapter?.info.isFallbackAdapter === true : hasSoftwareWebGl();
  const asked = new URLSearchParams(location.search).get('quality');
  const quality = QUALITIES[asked === 'high' || asked === 'low' ? asked : software ? 'low' : 'high'];

  const renderer = new WebGPURenderer({
    device,
    forceWebGL: !device,
    antialias: quality.antialias,
    alpha: false,
  });
  // The materials encode their own colours, which saves a pass over the whole picture.
  ColorManagement.enabled = false;
  renderer.outputColorSpace = LinearSRGBColorSpace;
  renderer.shadowMap.enabled = !quality.plain;
  await renderer.init();

  const common = { software, quality, adapts: !software && asked === null, renderer };
  if (device) {
    const gpu = new Gpu(device);
    renderer.onDeviceLost = () => undefined;
    return {
      ...common,
      backend: 'WebGPU',
      createEngine: (slots) => new GpuEngine(gpu, slots),
      idle: () => gpu.idle(),
      lost: device.lost,
    };
  }
  return {
    ...common,
    backend: 'WebGL2',
    createEngine: (slots) =>
      new WorkerEngine(renderer.domElement.getContext('webgl2') as WebGL2RenderingContext, slots),
    // The browser holds back the next animation frame by itself.
    idle: () => Promise.resolve(),
    lost: new Promise((resolve) => (renderer.onDeviceLost = resolve)),
  };
}

function hasSoftwareWebGl(): boolean {
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl)
    throw new Error(
      'This browser offers neither WebGPU nor WebGL2. Turn on hardware acceleration, or try another browser.',
    );
  const info = gl.getExtension('WEBGL_debug_renderer_info');
  const name = String(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return /swiftshader|llvmpipe|software|basic render/i.test(name);
}
