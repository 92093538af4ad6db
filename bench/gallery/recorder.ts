/** What runs in the page: it turns the camera, and records each frame and the work that was done in it. */
import type { Game } from '../../packages/client/src/session/game';
import type { Scene } from '../../scripts/pictures/scenes';

/** Something that happened in the page, on the page's clock. */
export interface Event {
  atMs: number;
  what: string;
}

export interface Recording {
  game: Game;
  /** When the tiles that had arrived were first on screen, and how many frames had been drawn by then. */
  picture?: { atMs: number; frames: number };
  /** When each animation frame began, from the first picture on. */
  framesAtMs: number[];
  events: Event[];
  isTurning: boolean;
}

/** The parts of a `long-animation-frame` entry that are read here. */
interface LongFrameEntry extends PerformanceEntry {
  scripts: { startTime: number; duration: number; invoker: string; sourceFunctionName: string }[];
}

/** Runs in the page, before its own scripts. */
export function record({ target, from }: Pick<Scene, 'target' | 'from'>): void {
  const NOTED_MS = 6;
  const NOTED_BYTES = 4_000_000;
  const RADIANS_PER_MS = 0.0004;
  const events: Event[] = [];

  /** Replaces a method with one that notes each call for which `describe` has a text. */
  function watch(
    owner: object,
    name: string,
    describe: (ms: number, result: unknown) => string | false,
  ): void {
    const method = Reflect.get(owner, name) as ((...args: unknown[]) => unknown) | undefined;
    if (!method) return;
    Reflect.set(owner, name, function (this: object, ...args: unknown[]) {
      const atMs = performance.now();
      const result = method.apply(this, args);
      const what = describe(performance.now() - atMs, result);
      if (what) events.push({ atMs, what });
      return result;
    });
  }

  function time(label: string, owner: object, ...names: string[]): void {
    for (const name of names)
      watch(owner, name, (ms) => ms >= NOTED_MS && `${label}.${name} ${Math.round(ms)} ms`);
  }

  function timeParts({ stage, view, replica, tools, challenge }: Game): void {
    if (!stage || !view) return;
    time('stage', stage, 'resize');
    time('renderer', stage.graphics.renderer, 'render');
    time('view', view, 'update', 'lookFrom');
    time('animator', view.animator, 'update');
    time('map', view.map, 'update');
    time('challenge', challenge, 'poll');
    time('replica', replica, 'receive');
    time('tools', tools, 'press', 'move', 'click');
  }

  if ('GPUDevice' in globalThis) {
    const large = (what: string, bytes: number): string | false =>
      bytes >= NOTED_BYTES && `${what} of ${Math.round(bytes / 1e6)} MB`;
    watch(GPUDevice.prototype, 'createBuffer', (_, buffer) => large('buffer', (buffer as GPUBuffer).size));
    watch(GPUDevice.prototype, 'createTexture', (_, texture) => {
      const { width, height } = texture as GPUTexture;
      return 4 * width * height >= NOTED_BYTES && `texture of ${width} × ${height}`;
    });
  }

  new PerformanceObserver((list) => {
    for (const { scripts } of list.getEntries() as LongFrameEntry[])
      for (const { startTime, duration, invoker, sourceFunctionName } of scripts) {
        const what = `script ${invoker.split('/').at(-1)} ${sourceFunctionName} ${Math.round(duration)} ms`;
        events.push({ atMs: startTime + duration / 2, what });
      }
  }).observe({ type: 'long-animation-frame' });

  let recording: Recording | undefined;
  const onFrame = (): void => {
    requestAnimationFrame(onFrame);
    const game = Reflect.get(globalThis, Symbol.for('spillway.game')) as Game | undefined;
    if (!game?.stage || !game.view) return;
    const { rig, stage, view, status, viewState } = game;
    if (!recording) {
      recording = { game, framesAtMs: [], events, isTurning: true };
      Object.assign(globalThis, { recording });
      timeParts(game);
      rig.target.fromArray(target);
      rig.camera.position.fromArray(from);
      rig.update(0);
      // These frames showed no world.
      stage.framesDrawn = 0;
    }
    const nowMs = performance.now();
    if (stage.framesDrawn > 0 && status.loading.value !== 0 && view.terrain.settled)
      recording.picture ??= { atMs: nowMs, frames: stage.framesDrawn };
    if (!recording.picture) return;
    const elapsedMs = nowMs - (recording.framesAtMs.at(-1) ?? nowMs);
    recording.framesAtMs.push(nowMs);
    stage.invalidate();
    if (!recording.isTurning || viewState.map.value) return;
    const { position, up } = rig.camera;
    position
      .sub(rig.target)
      .applyAxisAngle(up, RADIANS_PER_MS * elapsedMs)
      .add(rig.target);
  };
  requestAnimationFrame(onFrame);
}
