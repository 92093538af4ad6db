import { effect, signal } from '@preact/signals';
import type { Vec3 } from '@spillway/shared/vector';
import { SwitchCamera } from 'lucide-preact';
import type { JSX } from 'preact';
import { type PerspectiveCamera, Vector3 } from 'three/webgpu';
import type { CameraRig } from '../camera/camera-rig';
import type { CameraDriver, Pose } from '../camera/controls';
import type { Ground } from '../camera/ground';
import type { WorldView } from '../render/world-view';
import { question } from '../state/questions';
import type { Status } from '../state/status';
import type { ViewState } from '../state/view-state';
import type { ToolController } from '../tools/tool-controller';
import { BodyCamera } from './body-camera';
import { BodyHud, helpFor } from './body-hud';
import { BodyInput } from './body-input';
import type { BodyState } from './body-state';
import { wayOutOfHulls } from './hulls';
import { wetnessOf } from './physics';
import { Walker } from './walker';
import { WaterReader } from './water-reader';

/** A player starts by looking a little down, in radians; on a planet further, since its horizon is low. */
const FIRST_PITCH = { flat: -0.08, planet: -0.25 };
/** The largest brush that a walker starts with. The usual one is seven bodies tall, and one click would throw them up or down. */
const FIRST_RADIUS = 1;

export interface WalkDeps {
  readonly container: HTMLElement;
  readonly body: BodyState;
  readonly status: Status;
  readonly rig: CameraRig;
  readonly tools: ToolController;
  readonly viewState: ViewState;
  /** Null while the graphics are being replaced. */
  readonly view: WorldView | null;
}

/** One stay in a body, from dropping in until the camera is back. It joins the walker to the input and the camera. */
export class Walk implements CameraDriver {
  readonly walker: Walker;
  private readonly camera: BodyCamera;
  private readonly input: BodyInput;
  private readonly isInWater = signal(false);
  private readonly isBehind = signal(false);
  private readonly cleanUps: (() => void)[];
  private readonly startedIn: WorldView['world'] | undefined;
  private water: WaterReader | null = null;
  private wantsJump = false;
  private isOver = false;
  private readonly aimedFrom: number[] = [];

  /** `at` is the point in cells to stand on. */
  constructor(
    private readonly game: WalkDeps,
    eye: PerspectiveCamera,
    ground: Ground,
    at: Vec3,
  ) {
    const { body, tools, viewState } = game;
    this.startedIn = game.view?.world;
    // The sum has a level part even if the camera looks straight down.
    this.walker = new Walker(ground, at, new Vector3(0, 0.5, -1).applyQuaternion(eye.quaternion));
    this.walker.turn(0, ground.grid.globe ? FIRST_PITCH.planet : FIRST_PITCH.flat);
    this.camera = new BodyCamera(eye, this.walker);
    this.input = new BodyInput(game.container, {
      tools,
      held: body.held,
      isShown: () => !viewState.map.value,
      turn: (right, up) => this.walker.turn(right, up),
      zoom: (factor) => this.camera.zoom(factor),
      jump: () => (this.wantsJump = true),
    });

    // A brush's preview would cover the view, so the player starts with empty hands.
    const tool = tools.toolName.value;
    tools.choose('look');
    const { radius } = tools.toolSettings;
    const usualRadius = radius.value;
    radius.value = Math.min(usualRadius, FIRST_RADIUS);
    this.cleanUps = [
      () => tools.toolName.value === 'look' && tools.prefer(tool),
      () => (radius.value = usualRadius),
      effect(() => {
        const { panel, selected, palette, importing, map } = viewState;
        const needPointer = [panel, selected, palette, importing, map, question, game.status.failure];
        if (needPointer.some(({ value }) => value)) this.input.unlock();
      }),
    ];
    body.pose = this.walker.pose;
    body.isIn.value = true;
    void this.input.lock();
  }

  get target(): Vector3 {
    return this.camera.target;
  }

  get pose(): Pose {
    return this.camera.overview;
  }

  lendPrimary(toCamera: boolean): void {
    this.input.hasPrimary = toCamera;
  }

  toggleBehind(): void {
    this.camera.toggleBehind();
  }

  update(elapsedMs: number, ground: Ground): boolean {
    const { body, view } = this.game;
    const seconds = elapsedMs / 1000;
    if (!this.isOver && view) {
      this.aimAgain();
      this.move(seconds, ground, view);
    }
    this.camera.update(seconds, ground, view?.sceneNodes.effects.reducedMotion ?? true);
    body.isFigureSeen = this.camera.seesFigure;
    this.isBehind.value = this.camera.isBehind;
    return !this.camera.hasLeft;
  }

  /** Takes the player out of the body. The camera then moves back, and hands itself over. */
  leave(): void {
    if (this.isOver) return;
    const { body } = this.game;
    this.isOver = true;
    this.dropFromCarrier();
    this.input.dispose();
    for (const cleanUp of this.cleanUps) cleanUp();
    Object.assign(body, { pose: null, wetness: 'dry', isSwept: false });
    body.isIn.value = false;
    this.camera.leave();
  }

  stop(): void {
    this.leave();
    this.camera.restoreLens();
  }

  /** The notice that says how to walk, and how to stop. */
  readonly Notice = (): JSX.Element => {
    const help = helpFor(this.input, this.isInWater.value);
    if (this.input.isLocked.value)
      return (
        <p key={help} class="toast passing">
          {help}
        </p>
      );
    return (
      <p class="toast mode walking">
        <span>{help}</span>
        <this.ViewButton />
        <button class="plain" title="Stop walking (J)" onClick={() => this.leave()}>
          Stop walking
        </button>
      </p>
    );
  };

  readonly ViewButton = (): JSX.Element => {
    const view = this.isBehind.value ? 'Look through your eyes' : 'Look from behind';
    return (
      <button class="plain" aria-label={view} title={`${view} (O)`} onClick={() => this.toggleBehind()}>
        <SwitchCamera size={18} strokeWidth={1.8} aria-hidden />
      </button>
    );
  };

  readonly Hud = (): JSX.Element => (
    <BodyHud
      input={this.input}
      held={this.game.body.held}
      isInWater={this.isInWater.value}
      onJump={() => (this.wantsJump = true)}
    />
  );

  private move(seconds: number, ground: Ground, { world }: WorldView): void {
    const { walker, wantsJump } = this;
    const { body, viewState, status } = this.game;
    this.wantsJump = false;
    // New graphics start from an empty world, and the body would fall through the ground that has yet to arrive.
    if (this.startedIn !== world && status.loading.value !== null) return;
    const seat = wantsJump ? null : body.carrier?.seat();
    if (seat) walker.sit(ground, seat);
    else {
      this.dropFromCarrier();
      // The pointer picks the bed under a lake, but the player should start at its surface.
      if (this.water?.world !== world)
        this.water = new WaterReader(
          world,
          this.water ? undefined : (water) => walker.floatUp(ground, water),
        );
      const sample = this.water.sample(walker.cell, seconds);
      // The cut-away takes the top off the water too.
      const water = sample && { ...sample, level: Math.min(sample.level, viewState.cut.value ?? Infinity) };
      // On the map the keys move the map.
      const intent = viewState.map.value ? { right: 0, forward: 0, up: 0, runs: false } : body.intent;
      walker.advance(seconds, ground, water, wantsJump ? { ...intent, up: 1 } : intent, (event) =>
        body.emit(event),
      );
      const way = wayOutOfHulls(world.states.of('boat').values(), world.space, walker.cell);
      if (way) walker.nudge(ground, way);
    }
    Object.assign(body, { pose: walker.pose, wetness: wetnessOf(walker.body), isSwept: walker.body.isSwept });
    this.isInWater.value = walker.body.support === 'water';
  }

  private dropFromCarrier(): void {
    const { body } = this.game;
    const { carrier } = body;
    body.carrier = null;
    carrier?.onDrop?.();
  }

  /** The world moves under a pointer that lies still, so the tool is aimed again whenever the camera has moved. */
  private aimAgain(): void {
    const { tools, rig } = this.game;
    if (tools.toolName.value === 'look' && !tools.borrowed.value) return;
    const { elements } = rig.camera.matrixWorld;
    if (elements.every((value, i) => Math.abs(value - this.aimedFrom[i]) < 1e-5)) return;
    this.aimedFrom.splice(0, Infinity, ...elements);
    tools.aimAgain();
  }
}
