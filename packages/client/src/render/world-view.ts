import { signal } from '@preact/signals';
import type { VoxelEdit } from '@spillway/shared/edits/command';
import type { Fixtures } from '@spillway/shared/fixtures/fixture';
import type { Outbox } from '@spillway/shared/sync/replica/outbox';
import { Prediction } from '@spillway/shared/sync/replica/prediction';
import { SandPrediction } from '@spillway/shared/sync/replica/sand-prediction';
import { traceWatershed, type Watershed } from '@spillway/shared/terrain/watershed';
import type { Box, Vec3 } from '@spillway/shared/vector';
import { bodyOf } from '@spillway/shared/water/gravity/gravity';
import { SKY } from '@spillway/shared/water/units';
import { TILE } from '@spillway/shared/world/grid';
import { coefficientsOf } from '@spillway/shared/water/step/coefficients';
import { ruleScaleOf } from '@spillway/shared/world/scale';
import type { World } from '@spillway/shared/world/world';
import { type Camera, Group, type Object3D, PerspectiveCamera } from 'three/webgpu';
import type { CameraRig } from '../camera/camera-rig';
import type { Engine } from '../engine/engine';
import { dampDepthOf } from '../engine/surface';
import type { ViewState } from '../state/view-state';
import { Figures } from './figures/figures';
import { FrameBudget } from './frame-budget';
import type { Graphics } from './graphics';
import { GlowLight } from './glow/glow-light';
import { Lighting } from './lighting';
import { MapQuad } from './map/map';
import { MAP_LAYERS } from './map/map-layers';
import { FixtureMeshes } from './overlays/fixture-meshes';
import { Overlays } from './overlays/overlays';
import { Animator } from './particles/animator';
import { Mist } from './particles/mist';
import { ParticleBudget } from './particles/particle-budget';
import { Particles } from './particles/particles';
import { TracerMeshes } from './particles/tracer-meshes';
import { dyeBudgetFor } from './particles/tracer-rings';
import { GlobeNodes } from './planet/globe-nodes';
import { Rise } from './planet/rise';
import { Sand } from './sand/sand';
import { SandPreview } from './sand/sand-preview';
import type { SceneNodes } from './scene-nodes';
import { MoonAndAxis } from './sky/moon-and-axis';
import { Surroundings } from './surroundings/surroundings';
import { Cutaway } from './terrain/cutaway';
import { EditPreview } from './terrain/edit-preview';
import { Slopes } from './terrain/slopes';
import { Terrain } from './terrain/terrain';
import { ViewFrustum } from './view-frustum';
import { runoffDepth } from './water/runoff';
import { SceneCopy } from './water/scene-copy';
import { SurfaceSampler } from './water/surface-sampler';
import { Water } from './water/water';
import { patchesOf, tilesSeen, type WaterPatch } from './water/water-patches';

/** The current's arrows are at least this many pixels apart. */
const ARROW_PIXELS = 22;
/** Water counts as clearly visible where a voxel is at least this many pixels across. */
const CLEARLY_VISIBLE_PIXELS = 1;
/** Tracing a watershed takes about a microsecond a column, so it is done again only this long after the last edit. */
const RETRACE_AFTER_MS = 600;
/** The least time between two redraws of the shadows for the sake of moving sand. */
const SAND_SHADOW_MS = 100;
/** Moving sand has it traced again after this long for each column, which spends about a fiftieth of the time on it. */
const SAND_RETRACE_MS = 0.05;

/** Everything that is drawn of one world. The view owns the world's engine, and disposes of it. */
export class WorldView {
  readonly group = new Group();
  /** The time for background work. Whoever draws the view renews it in each frame. */
  readonly budget = new FrameBudget();
  /** The voxels as the player sees them: with their unanswered edits, and without what is cut away. */
  readonly voxels: Cutaway;
  readonly prediction: Prediction;
  readonly sandPrediction: SandPrediction;
  readonly sceneNodes: SceneNodes;
  readonly animator: Animator;
  readonly map: MapQuad;
  readonly fixtureMeshes: FixtureMeshes;
  readonly figures: Figures;
  readonly watershed = signal<Watershed | null>(null);
  private readonly editPreview: EditPreview;
  readonly terrain: Terrain;
  private readonly patches: WaterPatch[];
  private readonly water: Water;
  private readonly sand: Sand;
  private readonly particles: Particles;
  private readonly mist: Mist | null;
  private readonly tracerMeshes: TracerMeshes;
  private readonly moonAndAxis: MoonAndAxis | null;
  /** A planet has none, and nor has plain quality. */
  private readonly surroundings: Surroundings | null;
  private readonly frustum: ViewFrustum;
  private readonly canvas: HTMLCanvasElement;
  /** A software GPU draws too few frames for the light to be seen easing. */
  private readonly eases: boolean;
  private sandShadows = { isStale: false, dueMs: 0 };
  private traced: { spot: Vec3 | null; dueMs: number; sandVersion: number } = {
    spot: null,
    dueMs: Infinity,
    sandVersion: 0,
  };

  constructor(
    readonly world: World<Engine>,
    outbox: Outbox,
    private readonly viewState: ViewState,
    graphics: Graphics,
  ) {
    const prediction = (this.prediction = new Prediction(world, outbox, (within) => {
      this.editPreview.forget();
      this.voxelsChanged(within);
      this.traced.dueMs = performance.now() + RETRACE_AFTER_MS;
    }));
    this.sandPrediction = new SandPrediction(world, outbox);
    this.eases = !graphics.software;
    this.canvas = graphics.renderer.domElement;
    this.frustum = new ViewFrustum(world.space.radiusAt?.(0) ?? null);
    const surface = new SurfaceSampler(world.basins, world.water);
    const scale = ruleScaleOf(world.spec);
    surface.damp.value = dampDepthOf(coefficientsOf({ ...world.settings, scale }));
    surface.isReal.value = Number(scale !== null);
    const lighting = new Lighting(graphics.quality.plain, world, graphics.effects);
    const overlays = new Overlays(world.grid, surface);
    const body = bodyOf(world.spec);
    const rise = body && new Rise(world, body);
    this.voxels = new Cutaway(prediction);
    this.sceneNodes = {
      effects: graphics.effects,
      rise,
      lighting,
      glow: new GlowLight(world, this.voxels, lighting, graphics.effects),
      slopes: lighting.plain ? null : new Slopes(world),
      surface,
      sceneCopy: new SceneCopy(graphics.effects, graphics.renderer.stencil),
      sandPreview: new SandPreview(world, this.sandPrediction),
      overlays,
      size: world.grid.size,
      globe: GlobeNodes.of(world),
    };
    this.editPreview = new EditPreview(
      this.voxels,
      () => prediction.palette,
      (within) => this.terrain.invalidate(within),
    );
    this.terrain = new Terrain(this.editPreview, world.space, this.sceneNodes, graphics);
    this.patches = patchesOf(world);
    this.water = new Water(world, this.patches, this.sceneNodes);
    this.sand = new Sand(world, this.patches, this.sceneNodes);
    this.particles = new Particles(world.water, this.sceneNodes);
    this.mist = lighting.plain ? null : new Mist(this.sceneNodes);
    if (this.mist) this.group.add(this.mist.mesh);
    this.map = new MapQuad(world, this.sceneNodes);
    this.fixtureMeshes = new FixtureMeshes(world, this.sceneNodes);
    this.figures = new Figures(world, this.sceneNodes, (id) => this.fixtureMeshes.meshOf(id));
    this.animator = new Animator(world, ParticleBudget.for(graphics), dyeBudgetFor(graphics));
    this.tracerMeshes = new TracerMeshes(world.water, this.animator.tracers, this.sceneNodes);
    this.moonAndAxis = world.grid.globe && new MoonAndAxis(world.grid.globe.radius, lighting.sky);
    if (this.moonAndAxis) this.group.add(this.moonAndAxis.group);
    this.surroundings =
      world.grid.globe || lighting.plain
        ? null
        : new Surroundings(world, this.sceneNodes, this.water.material);
    if (this.surroundings) this.group.add(this.surroundings.group);
    this.group.add(
      this.terrain.group,
      this.sand.group,
      this.water.group,
      this.particles.mesh,
      this.tracerMeshes.group,
      this.map.mesh,
      this.fixtureMeshes.group,
      this.figures.mesh,
    );
  }

  /** Whether the scene shows the world as it now is. */
  get settled(): boolean {
    const parts = [
      this.terrain,
      this.water,
      this.sand,
      this.sceneNodes.sandPreview,
      this.sceneNodes.lighting,
      this.sceneNodes.glow,
      this.sceneNodes.slopes,
      this.surroundings,
    ];
    return parts.every((part) => part?.settled ?? true) && this.animator.caughtUp;
  }

  get hiddenOnMap(): Object3D[] {
    return [this.terrain, this.sand, this.water, this.surroundings, this.moonAndAxis].flatMap(
      (part) => part?.group ?? [],
    );
  }

  /** Adds a hidden mesh of each kind that is otherwise made only when the world needs it, for the warm-up to find. */
  addStandIns(): void {
    for (const part of [this.terrain, this.sand, this.water, this.fixtureMeshes]) part.addStandIns();
  }

  /**
   * Brings the scene up to date, and returns whether the picture has changed. `fixtures` includes those that the player
   * has placed and the server has not yet answered.
   */
  update(
    nowMs: number,
    elapsedMs: number,
    rig: CameraRig,
    previewed: readonly VoxelEdit[],
    fixtures: Fixtures,
  ): boolean {
    const { animator, voxels, viewState, budget } = this;
    const { surface } = this.sceneNodes;
    const onMap = viewState.map.value;
    const cut = (onMap ? null : viewState.cut.value) ?? voxels.grid.size[1];
    if (cut !== voxels.height) this.voxelsChanged(voxels.moveTo(cut));
    this.editPreview.show(onMap ? [] : previewed, nowMs);
    surface.cut.value = cut < voxels.grid.size[1] ? cut : SKY;

    const focus = { centre: rig.focus, radius: 0.7 * rig.camera.position.distanceTo(rig.target) };
    const changes = [
      animator.update(nowMs, elapsedMs, focus),
      this.terrain.update(),
      this.sceneNodes.sandPreview.update(nowMs, elapsedMs),
      this.fixtureMeshes.update(fixtures, elapsedMs, surface.cut.value, rig.space),
      this.retrace(nowMs),
      this.sceneNodes.glow.update(this.prediction.palette, budget),
      this.sceneNodes.slopes?.update(budget),
      this.surroundings?.update(nowMs, budget),
      this.sceneNodes.rise?.update(viewState.rise.value),
      this.moonAndAxis?.update(this.world.settings, this.world.tick),
    ];
    this.sceneNodes.lighting.update(this.eases ? elapsedMs : Infinity);
    this.shadeSand(nowMs);
    surface.runoff.value = runoffDepth(this.world);
    surface.between.value = animator.between;
    // The shaders' clock wraps round long before a 32-bit float would lose the milliseconds.
    surface.seconds.value = (nowMs / 1000) % 4400;

    for (const part of this.hiddenOnMap) part.visible = !onMap;
    this.map.mesh.visible = onMap;
    const layer = viewState.mapLayer.value;
    if (onMap) {
      const flood = layer === 'flood' ? viewState.flood.value : null;
      changes.push(
        this.map.update(layer === 'heights' || layer === 'flood' ? null : MAP_LAYERS[layer], flood),
      );
    } else this.map.measureAhead(budget);
    this.particles.update(animator.active && !onMap ? animator.budget.count : 0);
    this.mist?.update(rig.focus, onMap);
    this.tracerMeshes.update(animator.tracerLag, onMap);
    return changes.includes(true);
  }

  /**
   * Updates all that depends on the camera, and returns whether the picture has changed. Call this last before drawing,
   * once the camera is in place.
   */
  lookFrom({ camera, pixelSize }: CameraRig, nowMs: number): boolean {
    const { surface, overlays, lighting } = this.sceneNodes;
    const { voxels, space } = this.world;
    const eye = this.viewState.map.value ? null : camera.position;
    const eyeCell: Vec3 = eye ? space.fromDrawn(eye.toArray()) : [0, SKY, 0];
    surface.update(voxels.versions.ofTile, eyeCell);
    const changes = [lighting.follow(eye, nowMs), eye !== null && this.lookAtLayers(camera)];
    if (eye) this.water.sortFor(eyeCell);
    if (!eye)
      this.animator.seen = pixelSize * CLEARLY_VISIBLE_PIXELS < 1 ? [...voxels.versions.ofTile.keys()] : [];
    if (camera instanceof PerspectiveCamera) {
      this.terrain.lookFrom(camera, this.canvas.height);
      this.sceneNodes.slopes?.lookFrom(camera, this.canvas.height / Math.max(1, devicePixelRatio));
    }
    if (eye) this.moonAndAxis?.lookFrom(eye);
    overlays.pixel.value = pixelSize;
    const spacing = 2 ** Math.max(0, Math.ceil(Math.log2(ARROW_PIXELS * pixelSize)));
    // On a planet the arrows must fit a face evenly, or its edge would cut them.
    const widest = space.radiusAt ? TILE : Infinity;
    overlays.arrowSpacing.value = this.viewState.arrows.value ? Math.min(spacing, widest) : 0;
    return changes.includes(true);
  }

  dispose(): void {
    const { terrain, water, particles, map, fixtureMeshes, sceneNodes, world } = this;
    this.group.removeFromParent();
    for (const part of [
      terrain,
      water,
      this.sand,
      particles,
      this.mist,
      this.tracerMeshes,
      map,
      fixtureMeshes,
      this.figures,
      sceneNodes.surface,
      sceneNodes.sceneCopy,
      sceneNodes.sandPreview,
      sceneNodes.overlays,
      sceneNodes.lighting,
      sceneNodes.glow,
      sceneNodes.slopes,
      this.surroundings,
      sceneNodes.rise,
      this.moonAndAxis,
      world.water,
    ])
      part?.dispose();
  }

  private voxelsChanged(within: Box): void {
    this.terrain.invalidate(within);
    this.sceneNodes.glow.invalidate(within);
  }

  private lookAtLayers(camera: Camera): boolean {
    const { frustum, canvas } = this;
    const { wet, sandy } = this.world.water.drawnTiles;
    // A high-density screen shows the same water more sharply, so detail is chosen in CSS pixels.
    frustum.follow(camera, canvas.height / Math.max(1, devicePixelRatio));
    this.animator.seen = tilesSeen(this.patches, frustum, CLEARLY_VISIBLE_PIXELS);
    const previewed = this.sceneNodes.sandPreview.tiles;
    const hasNewSand = this.sand.update(
      frustum,
      previewed.size > 0 ? new Set([...sandy, ...previewed]) : sandy,
      this.budget,
    );
    if (hasNewSand) this.sceneNodes.lighting.castersChanged();
    return this.water.update(frustum, wet, this.budget) || hasNewSand;
  }

  /** Sand casts shadows, so they are redrawn now and then while it moves. */
  private shadeSand(nowMs: number): void {
    const { sandShadows } = this;
    const isMoving = this.animator.active && this.world.water.drawnTiles.isSandMoving;
    sandShadows.isStale ||= isMoving || !this.sceneNodes.sandPreview.settled;
    if (!sandShadows.isStale || nowMs < sandShadows.dueMs) return;
    this.sandShadows = { isStale: false, dueMs: nowMs + SAND_SHADOW_MS };
    this.sceneNodes.lighting.castersChanged();
  }

  private retrace(nowMs: number): boolean {
    const spot = this.viewState.spot.value;
    const sandVersion = this.world.water.sandVersions.latest;
    if (sandVersion !== this.traced.sandVersion && this.traced.dueMs === Infinity)
      this.traced.dueMs = nowMs + RETRACE_AFTER_MS + SAND_RETRACE_MS * this.world.grid.columnCount;
    if (spot === this.traced.spot && (!spot || nowMs < this.traced.dueMs)) return false;
    this.traced = { spot, dueMs: Infinity, sandVersion };
    this.watershed.value = spot && traceWatershed(this.world, spot);
    this.sceneNodes.overlays.shade(this.watershed.value);
    return true;
  }
}
