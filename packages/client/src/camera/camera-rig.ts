import { SandSurface } from '@spillway/shared/sand/surface';
import { add, normalize, scale, type Vec3 } from '@spillway/shared/vector';
import type { Palette } from '@spillway/shared/voxels/palette';
import type { VoxelSource } from '@spillway/shared/voxels/voxels';
import type { Grid } from '@spillway/shared/world/grid';
import { FLAT_SPACE, type Space } from '@spillway/shared/world/space';
import type { World } from '@spillway/shared/world/world';
import { OrthographicCamera, PerspectiveCamera, Ray, Raycaster, Vector2, Vector3 } from 'three/webgpu';
import type { Engine } from '../engine/engine';
import { nearRadiusOf, wayOut } from './clearance';
import type { CameraControls, CameraDriver, PerspectiveControls, Pose } from './controls';
import { FlatWorldControls, MAP_HEIGHT, MapViewControls } from './flat-controls';
import { type Area, type Framing, framingFor } from './framing';
import { GlobeControls } from './globe-controls';
import { Ground } from './ground';
import { mapSizeOf, mapSpaceOf } from './map-space';
import { type Hit, pick } from './picking/pick';
import { floorLevel, pickOnGlobe, pickOnMap, pickThroughSea } from './picking/pick-planet';
import { pickSand, raiseToSand } from './picking/pick-sand';
import { SeaLevel } from './picking/sea-level';
import { hasLineOfSight } from './picking/sightline';

/** A flat world's width over its height on screen, as it is first shown. */
const FLAT_ASPECT = 1.5;
/** A pin is shown if the point this many pixels above it is visible, so that a bush or a kerb does not hide it. */
const PIN_PIXELS = 12;

/** `face` looks from this direction, and leaves a margin round what it shows. */
const FACING_FROM = normalize([0, 0.42, 1]);
const FACED_SHARE = 0.84;

const WHOLE_PAGE: Framing = [0, 0, 1];

/** What the camera needs of the world on screen, to pick in it and to stay above its ground. */
export interface ViewedWorld {
  world: World<Engine>;
  /** The voxels that the player sees. The layers from `height` up are cut away. */
  voxels: VoxelSource & { height: number };
  prediction: { palette: Palette };
}

/** The page's two cameras and their controls. `eye` stands in the world, and `overhead` looks down on its map. */
export class CameraRig {
  readonly eye = new PerspectiveCamera(42, 1, 0.3, 8000);
  readonly overhead = new OrthographicCamera(-1, 1, 1, -1, 1, 2 * MAP_HEIGHT);
  /** The grid and the controls are null until there is a world. */
  grid: Grid | null = null;
  private controlsByView: { eye: PerspectiveControls; map: MapViewControls } | null = null;
  private spaces = { eye: FLAT_SPACE, map: FLAT_SPACE };
  /** The direction that the held keys ask for: right, up and forward. */
  thrust: Vec3 = [0, 0, 0];
  /** The part of the page that panels leave for the world. The view glides into it. */
  clearArea: Area | null = null;
  /** Whether a finger or a button is down. The view then does not glide away from under it. */
  isPressed = false;
  private framing = WHOLE_PAGE;
  private ignoresPanels = false;
  private sea: SeaLevel | null = null;
  private onMap = false;
  private flying = false;
  private moved = true;
  private driver: CameraDriver | null = null;
  private readonly lessMotion = matchMedia('(prefers-reduced-motion: reduce)');

  constructor(
    private readonly element: HTMLElement,
    private readonly view: () => ViewedWorld | null,
  ) {
    this.overhead.up.set(0, 0, -1);
  }

  get camera(): PerspectiveCamera | OrthographicCamera {
    return this.onMap ? this.overhead : this.eye;
  }

  /** The space that is on screen now: the world's, or its map's. */
  get space(): Space {
    return this.onMap ? this.spaces.map : this.spaces.eye;
  }

  get target(): Vector3 {
    return ((this.onMap ? null : this.driver) ?? this.controls)?.target ?? new Vector3();
  }

  /** The camera's target, in cells. */
  get focus(): Vec3 {
    return this.space.fromDrawn(this.target.toArray());
  }

  /** How many voxels a pixel of the page spans at the target's distance. */
  get pixelSize(): number {
    const { eye, overhead, target } = this;
    const halfHeight = this.onMap
      ? 1 / overhead.zoom
      : eye.position.distanceTo(target) * Math.tan((eye.fov * Math.PI) / 360);
    return (2 * halfHeight) / (this.element.clientHeight * this.framing[2]);
  }

  get pose(): Pose {
    return (this.driver ?? this.controlsByView?.eye)?.pose ?? [];
  }

  /** The sand that the player sees, or null in a world that has none. */
  get sand(): SandSurface | null {
    const view = this.view();
    return view && SandSurface.of(view.world, view.voxels.height);
  }

  /** All that the player sees as solid. */
  get ground(): Ground | null {
    const view = this.view();
    return view && new Ground(view.voxels, this.sand, this.spaces.eye);
  }

  /** The controls that have the pointer and the keys. The eye's have neither while it has a driver. */
  private get controls(): CameraControls | undefined {
    return this.onMap ? this.controlsByView?.map : this.driver ? undefined : this.controlsByView?.eye;
  }

  private get allControls(): CameraControls[] {
    return this.controlsByView ? [this.controlsByView.eye, this.controlsByView.map] : [];
  }

  /** Sets the cameras up for a world. They show all of it, unless there is a pose to go back to. */
  enter(world: Pick<World, 'grid' | 'space' | 'spec'>, pose?: Pose): void {
    const { grid, space, spec } = world;
    for (const controls of this.allControls) controls.dispose();
    this.grid = grid;
    this.sea = spec.planet ? new SeaLevel(spec.planet.seaLevel) : null;
    this.spaces = { eye: space, map: mapSpaceOf(grid) };
    this.controlsByView = {
      eye: this.createControls(world),
      map: new MapViewControls(this.overhead, this.element, mapSizeOf(grid)),
    };
    this.showMap(this.onMap);
    this.fly(this.flying);
    this.frame(pose);
  }

  /** Gives the left button and one-finger drags to the camera, or leaves them to a tool. */
  lendPrimary(toCamera: boolean): void {
    for (const controls of this.allControls) controls.lendPrimary(toCamera);
    this.driver?.lendPrimary(toCamera);
  }

  /** Hands the eye to a driver, until that hands it back or the view is sent anywhere else. */
  drive(createDriver: (eye: PerspectiveCamera) => CameraDriver): void {
    this.stopDriver();
    this.driver = createDriver(this.eye);
    this.showMap(this.onMap);
  }

  /** Shows the whole world to both cameras. */
  frame(pose?: Pose): void {
    this.stopDriver();
    for (const controls of this.allControls) controls.frame(pose);
  }

  /** Brings a point, given in cells, to the middle of the picture, near enough to see what is done there. */
  visit(spot: Vec3): void {
    this.stopDriver();
    for (const view of ['eye', 'map'] as const)
      this.controlsByView?.[view].visit(new Vector3(...this.spaces[view].toDrawn(spot)));
  }

  /** Brings a point, given in cells, to the middle of the map, and leaves the eye as it is. */
  centreMap(spot: Vec3): void {
    this.controlsByView?.map.visit(new Vector3(...this.spaces.map.toDrawn(spot)));
  }

  /** Looks north at a stretch of a flat world that runs along x, from where it fills the clear area's width. */
  face(middle: Vec3, length: number): void {
    const { element, eye, clearArea } = this;
    const page = { width: element.clientWidth, height: element.clientHeight };
    const zoom = clearArea ? framingFor(page, clearArea, FLAT_ASPECT)[2] : 1;
    const pixelsPerVoxel = (FACED_SHARE * (clearArea ?? page).width) / length;
    const distance = (page.height * zoom) / (2 * pixelsPerVoxel * Math.tan((eye.fov * Math.PI) / 360));
    this.visit(middle);
    this.controlsByView?.eye.frame([...add(middle, scale(FACING_FROM, distance)), ...middle]);
  }

  fly(flying: boolean): void {
    if (flying) this.stopDriver();
    this.flying = flying;
    this.controlsByView?.eye.fly(flying);
  }

  showMap(shown: boolean): void {
    this.onMap = shown;
    for (const controls of this.allControls) controls.enabled = controls === this.controls;
    this.moved = true;
  }

  setAspect(aspect: number): void {
    this.eye.aspect = aspect;
    [this.overhead.left, this.overhead.right] = [-aspect, aspect];
    this.project(this.framing);
  }

  /** Centres the view on the whole page while `draw` runs, since a screenshot has no panels to keep clear of. */
  withoutPanels(draw: () => void): void {
    const { framing } = this;
    this.project(WHOLE_PAGE);
    draw();
    this.project(framing);
  }

  /** Centres the view on the whole page at once and keeps it there, as a video needs; or lets it glide back. */
  ignorePanels(ignores: boolean): void {
    this.ignoresPanels = ignores;
    if (ignores) this.project(WHOLE_PAGE);
  }

  /** Returns the ray through a point of the page. */
  rayAt({ x, y }: Vector2): Ray {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const caster = new Raycaster();
    this.camera.updateMatrixWorld();
    caster.setFromCamera(
      new Vector2((2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height),
      this.camera,
    );
    return caster.ray;
  }

  /** Finds the voxel or the sand that is drawn at a point of the page. */
  pick(voxels: VoxelSource, pointer: Vector2, sand = this.sand): Hit | null {
    const { sea, space } = this;
    const ray = this.rayAt(pointer);
    if (!sea || this.onMap) return pickIn(voxels, sand, space, ray);
    // The cut-away takes the top off the water too.
    const seaLevel = Math.min(sea.layers, this.view()?.voxels.height ?? Infinity);
    return pickSand(sand, space, ray, pickThroughSea(voxels, space, ray, seaLevel));
  }

  /**
   * Reads the level of a planet's sea at a point of the page. Resolves to whether the result of `pick` may have
   * changed.
   */
  async readSeaAt(pointer: Vector2): Promise<boolean> {
    const view = this.view();
    if (!view || !this.sea || this.onMap) return false;
    const hit = this.pick(view.voxels, pointer);
    return hit !== null && this.sea.read(view.world, hit.air);
  }

  /**
   * Whether the ground hides a point in drawn space. The map hides nothing, so that buried fixtures can be found there.
   */
  isHidden(point: Vector3): boolean {
    const { eye, space } = this;
    const view = this.view();
    if (!view || this.onMap) return false;
    const up = space.radiusAt ? point.clone().normalize() : new Vector3(0, 1, 0);
    const lift =
      PIN_PIXELS * this.pixelSize * (eye.position.distanceTo(point) / eye.position.distanceTo(this.target));
    return [point, point.clone().addScaledVector(up, lift)].every(
      (goal) => !hasLineOfSight(view.voxels, view.prediction.palette, space, eye.position, goal, this.sand),
    );
  }

  /**
   * Projects a point in drawn space to fractions of the picture's width and height. Returns null if it is out of view.
   */
  locate(point: Vector3): { x: number; y: number } | null {
    const { x, y, z } = point.clone().project(this.camera);
    const isShown = Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) < 1 && !this.isBelowHorizon(point);
    return isShown ? { x: (1 + x) / 2, y: (1 - y) / 2 } : null;
  }

  /** Returns whether the camera has moved. */
  update(elapsedMs: number): boolean {
    const { controls, thrust } = this;
    const travels = thrust.some((part) => part !== 0);
    if (travels) {
      const speed = Math.max(8, 0.9 * this.pixelSize * this.element.clientHeight);
      controls?.travel(scale(normalize(thrust), (speed * Math.min(elapsedMs, 250)) / 1000));
    }
    // The glide takes the same time at any frame rate, and none for a player who has asked for less motion.
    const shareOf = (glideMs: number): number =>
      this.lessMotion.matches ? 1 : 1 - Math.exp(-elapsedMs / glideMs);
    if (!this.isPressed && !this.ignoresPanels) this.reframe(shareOf(90));
    if (controls?.update(shareOf(45))) this.moved = true;
    this.placeEye(elapsedMs, travels);
    const { moved } = this;
    this.camera.updateMatrixWorld();
    this.moved = false;
    return moved;
  }

  /** Lets any driver place the eye, and then moves the eye out of the ground if it is in it. */
  private placeEye(elapsedMs: number, travels: boolean): void {
    const { eye, ground } = this;
    if (!ground) return;
    const [position, rotation] = [eye.position.clone(), eye.quaternion.clone()];
    if (this.driver?.update(elapsedMs, ground) === false) this.stopDriver();
    const offset = wayOut(ground, eye.position, nearRadiusOf(eye));
    if (offset && this.driver) eye.position.add(offset);
    else if (offset) this.controlsByView?.eye.push(offset, travels);
    if (eye.position.distanceTo(position) > 1e-5 || eye.quaternion.angleTo(rotation) > 1e-5)
      this.moved = true;
  }

  /** Hands the eye back to its controls, where the driver leaves it. */
  stopDriver(): void {
    const { driver } = this;
    if (!driver) return;
    this.driver = null;
    driver.stop();
    this.controlsByView?.eye.frame(driver.pose);
    this.showMap(this.onMap);
  }

  /** Moves the view this fraction of the remaining way into the clear area. */
  private reframe(share: number): void {
    const { element, clearArea, grid, framing } = this;
    if (!clearArea || !grid) return;
    const [width, , depth] = mapSizeOf(grid);
    const aspect = this.onMap ? width / depth : grid.globe ? 1 : FLAT_ASPECT;
    const page = { width: element.clientWidth, height: element.clientHeight };
    // A crosshair marks the middle of the page.
    const goal = this.driver && !this.onMap ? WHOLE_PAGE : framingFor(page, clearArea, aspect);
    const pixelsLeft = Math.hypot(
      goal[0] - framing[0],
      goal[1] - framing[1],
      (goal[2] - framing[2]) * page.height,
    );
    if (!(pixelsLeft > 0)) return;
    const [right, down, scale] = framing.map((now, i) => now + share * (goal[i] - now));
    this.project(pixelsLeft < 1 ? goal : [right, down, scale]);
  }

  private project(framing: Framing): void {
    const [right, down, scale] = (this.framing = framing);
    const [width, height] = [Math.max(1, this.element.clientWidth), Math.max(1, this.element.clientHeight)];
    const [left, top] = [width / 2 - (width / 2 + right) / scale, height / 2 - (height / 2 + down) / scale];
    for (const camera of [this.eye, this.overhead])
      camera.setViewOffset(width, height, left, top, width / scale, height / scale);
    this.moved = true;
  }

  private createControls({ grid, space }: Pick<World, 'grid' | 'space'>): PerspectiveControls {
    const groundAhead = (): Vector3 | undefined => {
      const voxels = this.view()?.voxels;
      const ahead = new Ray(this.eye.position.clone(), this.eye.getWorldDirection(new Vector3()));
      return voxels && pickIn(voxels, this.sand, space, ahead)?.point;
    };
    const { radiusAt } = space;
    if (!grid.globe || !radiusAt)
      return new FlatWorldControls(this.eye, this.element, grid.size, groundAhead);
    const floorUnder = (point: Vector3): number => {
      const [x, y, z] = space.fromDrawn(point.toArray());
      const voxels = this.view()?.voxels;
      const floor = voxels ? floorLevel(voxels, [Math.floor(x), Math.floor(y), Math.floor(z)]) : 0;
      return radiusAt(this.sand?.at([x, floor, z])?.surface ?? floor);
    };
    return new GlobeControls(
      this.eye,
      this.element,
      { radius: grid.globe.radius, ceiling: radiusAt(grid.size[1]), floorUnder },
      { groundAhead, rayAt: (pointer) => this.rayAt(pointer) },
    );
  }

  /** Whether a point is on the far side of a planet, where the line from the eye dips below the point's own height. */
  private isBelowHorizon(point: Vector3): boolean {
    if (!this.space.radiusAt) return false;
    const toEye = this.eye.position.clone().sub(point).normalize();
    return toEye.dot(point) < -0.25 * point.length();
  }
}

function pickIn(voxels: VoxelSource, sand: SandSurface | null, space: Space, ray: Ray): Hit | null {
  if (!voxels.grid.globe) return pickSand(sand, space, ray, pick(voxels, ray));
  if (space.radiusAt) return pickSand(sand, space, ray, pickOnGlobe(voxels, space, ray));
  return raiseToSand(sand, pickOnMap(voxels, space, ray));
}
