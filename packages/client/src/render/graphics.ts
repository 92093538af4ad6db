import type { Slots } from '@spillway/shared/water/slots';
import { ColorManagement, LinearSRGBColorSpace, WebGPURenderer } from 'three/webgpu';
import type { Engine } from '../engine/engine';
import { describe, type Fault, type Mode } from '../engine/fallback';
import type * as WebGpuCode from '../engine/webgpu';
import { HOSTS, WorkerEngine } from '../engine/cpu/worker-engine';
import { Effects, EFFECTS } from './quality/effects';
import type { QualityChoice } from './quality/quality-choice';

export interface Quality {
  antialias: boolean;
  /** The picture is scaled down to about this many pixels. */
  pixels: number;
  /** Plain quality has no shadows and lights the ground per vertex. It draws only when something changes. */
  plain: boolean;
}

const QUALITIES = {
  high: { antialias: true, pixels: 4_000_000, plain: false },
  low: { antialias: false, pixels: 350_000, plain: true },
} satisfies Record<string, Quality>;

/** Compiling the kernels in software on a busy machine takes several seconds. */
const START_TIMEOUT_SECONDS = 60;
const FENCE_POLL_MS = 4;

/** The error for graphics that failed before they drew anything. */
export class StartFailure extends Error {
  constructor(
    readonly fault: Fault,
    readonly mode: Mode,
  ) {
    super(describe(fault.cause));
  }
}

/** A renderer, and the engine that goes with it. */
export class Graphics {
  /** The mode in use, which may be a fallback from the one that was asked for. */
  readonly mode: Mode;
  readonly backend: 'WebGPU' | 'WebGL2';
  /** Whether the browser has no GPU, and draws on the CPU. */
  readonly software: boolean;
  readonly quality: Quality;
  readonly effects: Effects;
  readonly renderer: WebGPURenderer;
  /** Resolves with the first fault of the device, the renderer, the engine or the mesher. */
  readonly failure: Promise<Fault>;
  readonly fail: (fault: Fault) => void;
  private readonly gpu: WebGpuCode.Gpu | null;

  constructor(
    wanted: Mode,
    readonly choice: QualityChoice,
    private readonly webGpu: WebGpu | null,
  ) {
    const device = webGpu?.device;
    this.software = webGpu ? webGpu.software : hasSoftwareWebGl();
    this.quality = QUALITIES[wanted.plain || choice.isPlain(this.software) ? 'low' : 'high'];
    this.effects = new Effects(this.quality.plain ? EFFECTS.length : 0);
    this.backend = device ? 'WebGPU' : 'WebGL2';
    const water = wanted.water === 'gpu' && !device ? 'worker' : wanted.water;
    this.mode = { ...wanted, water, plain: this.quality.plain };
    this.gpu = webGpu && new webGpu.code.Gpu(webGpu.device);

    const { antialias, plain } = this.quality;
    const renderer = (this.renderer = new WebGPURenderer({
      device,
      forceWebGL: !device,
      antialias,
      alpha: false,
      // The water copies the depth, and only with a stencil does a WebGL canvas have one format in every browser.
      stencil: !device && !plain,
    }));
    // The materials encode their own colours, which saves a pass over the whole picture.
    ColorManagement.enabled = false;
    renderer.outputColorSpace = LinearSRGBColorSpace;
    renderer.shadowMap.enabled = !plain;

    let fail!: (fault: Fault) => void;
    this.failure = new Promise((resolve) => (fail = resolve));
    this.fail = fail;
    renderer.onDeviceLost = (cause) => fail({ part: 'device', cause });
    // three.js passes on every uncaptured error of the device, and so also those of the water's passes.
    renderer.onError = (cause) => fail({ part: 'drawing', cause });
    renderer.debug.onShaderError = (gl, program) =>
      fail({ part: 'drawing', cause: `A shader did not compile. ${gl.getProgramInfoLog(program)}` });
    // three.js does not report a device that was destroyed.
    void device?.lost.then((cause) => fail({ part: 'device', cause }));
    if (this.gpu) this.gpu.onReadFailure = (cause) => fail({ part: 'water', cause });
  }

  private get gl(): WebGL2RenderingContext {
    return this.renderer.domElement.getContext('webgl2') as WebGL2RenderingContext;
  }

  /** Resolves to a fault, or to null once the renderer is ready and the GPU's kernels have passed their test. */
  async start(): Promise<Fault | null> {
    const { gpu, webGpu, renderer, fail } = this;
    const attempt = (part: Fault['part'], work: Promise<unknown>): Promise<Fault | null> =>
      work.then(
        () => null,
        (cause: unknown) => ({ part, cause }),
      );
    const prepare = async (gpu: WebGpuCode.Gpu, { code }: WebGpu): Promise<void> => {
      // In software, compiling a kernel that is never used would take seconds.
      if (!this.software) await gpu.compileAll();
      await code.testKernels(gpu);
    };
    const starting = async (): Promise<Fault | null> =>
      (gpu && webGpu && (await attempt('water', prepare(gpu, webGpu)))) ??
      attempt('drawing', renderer.init());
    const timer = setTimeout(
      () => fail({ part: 'drawing', cause: `The GPU gave no answer in ${START_TIMEOUT_SECONDS} seconds.` }),
      START_TIMEOUT_SECONDS * 1000,
    );
    const fault = await Promise.race([this.failure, starting()]);
    clearTimeout(timer);
    return fault;
  }

  createEngine(slots: Slots): Engine {
    if (this.gpu && this.webGpu) return new this.webGpu.code.GpuEngine(this.gpu, slots);
    const host = this.mode.water === 'server' ? HOSTS.page : HOSTS.worker;
    return new WorkerEngine(this.gl, slots, host, (cause) => this.fail({ part: 'water', cause }));
  }

  /** Resolves when what was drawn so far is done. With WebGL the browser holds back the next frame by itself. */
  async idle(): Promise<void> {
    await this.gpu?.idle();
  }

  /** Like `idle`, but with WebGL too it waits until the GPU has run every command so far, or the context is lost. */
  async finish(): Promise<void> {
    if (this.gpu) return this.gpu.idle();
    const { gl } = this;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (!fence) return;
    gl.flush();
    while (gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED)
      await new Promise((resolve) => setTimeout(resolve, FENCE_POLL_MS));
    gl.deleteSync(fence);
  }

  dispose(): void {
    void this.renderer.dispose().finally(() => this.gpu?.device.destroy());
  }
}

/** Opens and starts the graphics. If WebGPU is wanted but missing, it opens WebGL2 with the water in a worker. */
export async function openGraphics(wanted: Mode, choice: QualityChoice): Promise<Graphics> {
  const webGpu =
    wanted.water === 'gpu'
      ? await requestWebGpu().catch((cause: unknown) =>
          Promise.reject(new StartFailure({ part: 'drawing', cause }, wanted)),
        )
      : null;
  const graphics = new Graphics(wanted, choice, webGpu);
  const fault = await graphics.start();
  if (!fault) return graphics;
  graphics.dispose();
  throw new StartFailure(fault, graphics.mode);
}

interface WebGpu {
  device: GPUDevice;
  software: boolean;
  code: typeof WebGpuCode;
}

async function requestWebGpu(): Promise<WebGpu | null> {
  if (!('gpu' in navigator)) return null;
  const [adapter, code] = await Promise.all([
    navigator.gpu.requestAdapter({ powerPreference: 'high-performance' }),
    import('../engine/webgpu'),
  ]);
  if (!adapter) return null;
  // Chrome had WebGPU for a year before its adapters had `info`.
  const { info } = adapter as Partial<GPUAdapter>;
  return { device: await adapter.requestDevice(), software: info?.isFallbackAdapter === true, code };
}

function hasSoftwareWebGl(): boolean {
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl)
    throw new Error(
      'This browser offers no WebGL2, and no WebGPU that works. Turn on hardware acceleration, or try another browser.',
    );
  const info = gl.getExtension('WEBGL_debug_renderer_info');
  const name = String(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return /swiftshader|llvmpipe|software|basic render/i.test(name);
}
