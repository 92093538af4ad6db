import type { WebGPURenderer } from 'three/webgpu';

/** The private part of the renderer that makes pipelines. With a list for its promises, it makes them asynchronously. */
interface Pipelines {
  getForRender(renderObject: object, promises: Promise<void>[]): void;
  updateForRender(renderObject: object): void;
}

/**
 * Makes a renderer compile every pipeline in the background. An object is left out of the picture until its pipeline is
 * ready. three's own `compileAsync` will not do, as it skips the shadow pass and every hidden object.
 */
export class AsyncPipelines {
  /** How many pipelines are being compiled. */
  pending = 0;

  constructor(renderer: WebGPURenderer, onReady: () => void) {
    const pipelines = (renderer as unknown as { _pipelines: Pipelines })._pipelines;
    const started: Promise<void>[] = [];
    pipelines.updateForRender = (renderObject) => {
      pipelines.getForRender(renderObject, started);
      const compiling = started.pop();
      if (!compiling) return;
      this.pending++;
      void compiling.then(() => {
        this.pending--;
        onReady();
      });
    };
  }
}
