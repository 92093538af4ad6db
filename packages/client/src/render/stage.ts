import { effect } from '@preact/signals';
import type { VoxelEdit } from '@spillway/shared/edits/command';
import type { Fixtures } from '@spillway/shared/fixtures/fixture';
import { positionLocal } from 'three/tsl';
import { Scene } from 'three/webgpu';
import type { CameraRig } from '../camera/camera-rig';
import type { ViewState } from '../state/view-state';
import { drawToCover } from './cover';
import type { Graphics } from './graphics';
import type { Markers } from './overlays/markers';
import { sideSpotsOf } from './overlays/side-spots';
import type { Outline } from './overlays/outline-mesh';
import type { Zone } from './overlays/zones';
import { Governor } from './quality/governor';
import { FIXED_LEVELS, type Level, LEVELS } from './quality/levels';
import { skyThroughWater } from './terrain/underwater';
import { AsyncPipelines } from './warm-up/async-pipelines';
import { WarmUp } from './warm-up/warm-up';
import type { WorldView } from './world-view';

/** Something that copies a stage's frames, such as a video. */
export interface FrameSink {
  isDue(nowMs: number): boolean;
  /** The picture can be read only during this call. */
  take(picture: HTMLCanvasElement, nowMs: number): void;
}

/** What a stage draws besides the world itself. */
export interface StageContent {
  /** The see-through shapes of this player's tool. The stage follows the signals that this function reads. */
  outlines(): readonly [Outline, color: string][];
  /** The edits that the tool previews, which are drawn but not made. */
  previewedEdits(): readonly VoxelEdit[];
  /** The world's fixtures, with the changes that the server has not yet answered. */
  fixtures(): Fixtures;
  /** The areas of a challenge to mark on the ground. */
  zones(): readonly Zone[];
  /** Whatever wants the frames now, without any player's brush. */
  sink(): FrameSink | null;
  /** Called in every frame once the fixtures are in place, and before the camera moves. */
  movePlayers(view: WorldView, nowMs: number, elapsedMs: number): void;
  /** Called in every frame once the camera is in place. */
  cameraMoved(nowMs: number): void;
}

/** A canvas and its render loop. It draws only when something has changed, and never faster than the GPU finishes. */
export class Stage {
  framesDrawn = 0;
  lastDrawn = { drawCalls: 0, triangles: 0 };
  level = LEVELS[0];
  private readonly governor = new Governor();
  /** This is null in software, where a shader is compiled only when it is first needed. */
  private readonly pipelines: AsyncPipelines | null;
  private warmUp: WarmUp | null = null;
  private readonly scene = new Scene();
  private readonly resizing = new ResizeObserver(() => (this.resized = true));
  private view: WorldView | null = null;
  private resized = true;
  private stale = true;
  /** The sink that has the latest frame, if any has. */
  private suppliedSink: FrameSink | null = null;
  private isMeshed = false;
  private isDrawing = false;
  private lastMs = 0;
  private readonly unsubscribe: (() => void)[];

  constructor(
    private readonly container: HTMLElement,
    readonly graphics: Graphics,
    private readonly rig: CameraRig,
    private readonly markers: Markers,
    private readonly viewState: ViewState,
    private readonly content: StageContent,
  ) {
    this.scene.add(markers.group);
    this.pipelines = graphics.software
      ? null
      : new AsyncPipelines(graphics.renderer, () => {
          this.view?.sceneNodes.lighting.castersChanged();
          this.invalidate();
        });
    container.replaceChildren(graphics.renderer.domElement);
    this.resizing.observe(container);
    this.unsubscribe = [
      viewState.map.subscribe((shown) => rig.showMap(shown)),
      viewState.flying.subscribe((flying) => rig.fly(flying)),
      effect(() => markers.preview(content.outlines())),
      viewState.arrows.subscribe(() => this.invalidate()),
      viewState.rise.subscribe(() => this.invalidate()),
    ];
    void graphics.renderer.setAnimationLoop(() => {
      try {
        this.frame(performance.now());
      } catch (cause) {
        graphics.fail({ part: 'drawing', cause });
        throw cause;
      }
    });
  }

  get hasShownWorld(): boolean {
    return this.view !== null && this.warmUp === null && this.framesDrawn > 0;
  }

  show(view: WorldView): void {
    this.view = view;
    this.scene.add(view.group);
    const sight = positionLocal.normalize();
    const sky = view.sceneNodes.lighting.sky.backdrop(sight);
    this.scene.backgroundNode = skyThroughWater(view.sceneNodes, sky, sight).sqrt();
    if (this.pipelines) this.beginWarmUp(view, this.pipelines);
  }

  invalidate(): void {
    this.stale = true;
  }

  takePicture(): Promise<Blob> {
    return new Promise((resolve, reject) =>
      this.drawWithoutMarkers().toBlob((blob) =>
        blob ? resolve(blob) : reject(new Error('The browser could not take a picture.')),
      ),
    );
  }

  /** Returns the middle of the picture, scaled to this size, as the data URL of a JPEG. */
  takeThumbnail(width: number, height: number): string {
    const picture = this.drawWithoutMarkers();
    const thumbnail = Object.assign(document.createElement('canvas'), { width, height });
    const context = thumbnail.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
    context.imageSmoothingQuality = 'high';
    drawToCover(context, picture);
    return thumbnail.toDataURL('image/jpeg', 0.75);
  }

  stop(): void {
    void this.graphics.renderer.setAnimationLoop(null);
  }

  dispose(): void {
    this.resizing.disconnect();
    for (const unsubscribe of this.unsubscribe) unsubscribe();
    this.graphics.dispose();
  }

  /** Draws the world without any player's brush. A canvas can be read only in the task that drew it. */
  private drawWithoutMarkers(): HTMLCanvasElement {
    const { renderer } = this.graphics;
    this.markers.group.visible = false;
    this.rig.withoutPanels(() => {
      this.view?.lookFrom(this.rig, performance.now());
      renderer.render(this.scene, this.rig.camera);
    });
    this.markers.group.visible = this.stale = true;
    return renderer.domElement;
  }

  private beginWarmUp(view: WorldView, pipelines: AsyncPipelines): void {
    const { eye, overhead } = this.rig;
    const { renderer } = this.graphics;
    const drawWithShadows = (): void => {
      view.sceneNodes.lighting.redrawShadows();
      renderer.render(this.scene, eye);
    };
    view.addStandIns();
    this.warmUp = new WarmUp(this.graphics, pipelines, this.scene, [
      { without: [view.map.mesh], draw: drawWithShadows },
      { without: view.hiddenOnMap, draw: () => renderer.render(this.scene, overhead) },
    ]);
    renderer.domElement.style.visibility = 'hidden';
  }

  /** Takes a step of the warm-up, if there is one. Returns whether the picture must still wait for it. */
  private isWarmingUp(): boolean {
    if (!this.warmUp) return false;
    if (!this.warmUp.step()) return true;
    this.warmUp = null;
    this.view?.sceneNodes.lighting.redrawShadows();
    this.graphics.renderer.domElement.style.visibility = '';
    this.stale = true;
    return false;
  }

  private get wantedLevel(): Level {
    const { choice, quality } = this.graphics;
    const name = quality.plain ? 'low' : choice.name.value;
    // The warm-up must meet the pass of every effect.
    if (this.warmUp && !quality.plain) return LEVELS[0];
    return name === 'auto' ? LEVELS[this.governor.level] : FIXED_LEVELS[name];
  }

  private followLevel(): void {
    const level = this.wantedLevel;
    if (level === this.level) return;
    this.resized ||= level.pixelShare !== this.level.pixelShare;
    this.graphics.effects.drop(level.dropped);
    this.level = level;
    this.stale = true;
  }

  private frame(nowMs: number): void {
    const { graphics, rig, view, content } = this;
    if (this.isDrawing) return;
    this.followLevel();
    if (this.resized) this.resize();
    const elapsedMs = nowMs - this.lastMs;
    this.lastMs = nowMs;
    view?.budget.renew(elapsedMs, graphics.software || this.warmUp !== null);
    const sink = this.readySink();
    const changes = [
      view?.update(nowMs, elapsedMs, rig, sink ? [] : content.previewedEdits(), content.fixtures()),
    ];
    if (view) content.movePlayers(view, nowMs, elapsedMs);
    changes.push(rig.update(elapsedMs));
    content.cameraMoved(nowMs);
    changes.push(view?.figures.update(rig, elapsedMs, this.viewState.map.value));
    changes.push(view?.lookFrom(rig, nowMs));
    changes.push(
      this.markers.update(
        rig,
        elapsedMs,
        view?.fixtureMeshes.tops() ?? [],
        view?.figures.tops() ?? new Map(),
      ),
    );
    changes.push(view?.sceneNodes.overlays.markZones(content.zones(), view.world));
    this.markers.labelZones(rig, content.zones());
    this.markers.labelSides(
      rig,
      view && this.viewState.panel.value === 'Water' ? sideSpotsOf(view.world) : [],
    );
    if (this.isWarmingUp()) return;
    changes.push(sink !== null && sink !== this.suppliedSink && sink.isDue(nowMs));
    // Still water ripples only where drawing is cheap.
    if (!this.stale && !changes.includes(true) && (graphics.software || graphics.quality.plain)) return;

    // Frames are slow for other reasons while a world is being meshed.
    const adapts = !graphics.quality.plain && graphics.choice.name.value === 'auto' && view?.terrain.settled;
    if (adapts) this.governor.record(elapsedMs);
    if (adapts && this.governor.isProbing) return;

    this.stale = false;
    this.render(sink?.isDue(nowMs) ? sink : null, nowMs);
    this.framesDrawn++;
    const { drawCalls, triangles } = graphics.renderer.info.render;
    this.lastDrawn = { drawCalls, triangles };
    // A real GPU is given frames without waiting. A software GPU also steps the water, which gets its turn between two
    // rendered frames.
    if (!graphics.software) return;
    this.isDrawing = true;
    void graphics.idle().then(() => (this.isDrawing = false));
  }

  /** A stage that replaces a failed one gives no frame until it has meshed the world. */
  private readySink(): FrameSink | null {
    const sink = this.content.sink();
    if (sink && this.view?.terrain.settled) this.isMeshed = true;
    return this.isMeshed ? sink : null;
  }

  /** A frame for a sink is rendered a second time only if the player has markers to see. */
  private render(sink: FrameSink | null, nowMs: number): void {
    const { renderer } = this.graphics;
    const { group } = this.markers;
    this.suppliedSink = sink;
    if (sink) {
      group.visible = false;
      renderer.render(this.scene, this.rig.camera);
      group.visible = true;
      sink.take(renderer.domElement, nowMs);
    }
    if (!sink || group.children.some(({ visible }) => visible)) renderer.render(this.scene, this.rig.camera);
  }

  private resize(): void {
    const [width, height] = [
      Math.max(1, this.container.clientWidth),
      Math.max(1, this.container.clientHeight),
    ];
    const { renderer, quality } = this.graphics;
    const sharpest = Math.min(devicePixelRatio, Math.sqrt(quality.pixels / (width * height)));
    renderer.setPixelRatio(sharpest * Math.sqrt(this.level.pixelShare));
    renderer.setSize(width, height, false);
    this.rig.setAspect(width / height);
    this.resized = false;
    this.stale = true;
  }
}
