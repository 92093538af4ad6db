import type { InstancedBufferGeometry, Mesh, Object3D, Scene } from 'three/webgpu';
import type { Graphics } from '../graphics';
import type { AsyncPipelines } from './async-pipelines';

/** A frame starts to build no more materials after this long, so that the page goes on loading and answering. */
const SLICE_MS = 30;
/** The first picture waits no longer than this for the GPU's compiler. What is not ready by then appears when it is. */
const MAX_WAIT_MS = 3000;

/** One way in which the scene is drawn. */
export interface Shot {
  /** The parts of the scene that it never shows. */
  without: Object3D[];
  /** Renders the scene, with every pass that it can have. */
  draw(): void;
}

/**
 * Compiles all of a scene's shaders before its first picture, by drawing everything in it, hidden or out of view, to a
 * canvas that is not shown. So it needs no list of materials or passes: it covers whatever has a mesh in the scene.
 */
export class WarmUp {
  private readonly steps = this.run();
  /** The pairs of a material and a camera that have been drawn. A shadow pass has a camera of its own. */
  private readonly built = new Set<string>();

  constructor(
    private readonly graphics: Graphics,
    private readonly pipelines: AsyncPipelines,
    private readonly scene: Scene,
    private readonly shots: Shot[],
  ) {}

  /** Does one frame's share of the work. Returns whether all is done. */
  step(): boolean {
    return this.steps.next().done === true;
  }

  private *run(): Generator<void> {
    for (const shot of this.shots) {
      while (!this.rehearse(shot)) yield;
      yield;
    }
    const deadlineMs = performance.now() + MAX_WAIT_MS;
    while (this.pipelines.pending > 0 && performance.now() < deadlineMs) yield;
    // Drivers finish some of their work only when a pipeline first draws.
    for (const shot of this.shots) yield void this.rehearse(shot);
    let isIdle = false;
    void this.graphics.finish().then(() => (isIdle = true));
    while (!isIdle) yield;
  }

  /** Draws as much of a shot as there is time to build. Returns whether that was all of it. */
  private rehearse(shot: Shot): boolean {
    const { built } = this;
    const { renderer } = this.graphics;
    const renderObject = renderer.renderObject.bind(renderer);
    let [deadlineMs, isWhole] = [Infinity, true];
    renderer.renderObject = (...args) => {
      const [, , camera, , material] = args;
      const key = `${material.uuid} ${camera.uuid}`;
      if (!built.has(key)) {
        if (performance.now() > deadlineMs) return void (isWhole = false);
        deadlineMs = Math.min(deadlineMs, performance.now() + SLICE_MS);
        built.add(key);
      }
      renderObject(...args);
    };
    const restore = this.reveal(shot.without);
    try {
      shot.draw();
    } finally {
      restore();
      Reflect.deleteProperty(renderer, 'renderObject');
    }
    return isWhole;
  }

  /** Makes all of the scene visible but for some parts, and culls nothing. Returns a function that undoes this. */
  private reveal(without: Object3D[]): () => void {
    const undoes: (() => void)[] = [];
    const override = <Owner extends object>(owner: Owner, key: keyof Owner, value: unknown): void => {
      const before = owner[key];
      Reflect.set(owner, key, value);
      undoes.unshift(() => (owner[key] = before));
    };
    this.scene.traverse((object) => {
      override(object, 'visible', !without.includes(object));
      override(object, 'frustumCulled', false);
      // A driver skips a draw of nothing, and would compile when the first real one comes.
      const { geometry } = object as Partial<Mesh<InstancedBufferGeometry>>;
      if (geometry?.drawRange.count === 0) override(geometry, 'drawRange', { start: 0, count: 3 });
      if (geometry?.instanceCount === 0) override(geometry, 'instanceCount', 1);
    });
    return () => undoes.forEach((undo) => undo());
  }
}
