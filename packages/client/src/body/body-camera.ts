import { EYE_HEIGHT } from '@spillway/shared/sync/poses/pose';
import { clamp } from '@spillway/shared/vector';
import { MathUtils, Matrix4, type PerspectiveCamera, Quaternion, Vector3 } from 'three/webgpu';
import { isClear } from '../camera/clearance';
import { type Pose, poseOf } from '../camera/controls';
import type { Ground } from '../camera/ground';
import type { Walker } from './walker';

/** The field of view from top to bottom, in degrees, on a wide screen and on a tall one. */
const FIELDS_OF_VIEW = { wide: 68, tall: 85 };
/** How far the near plane's corners are from the eye. A body has more room than this round its eyes. */
const NEAR_RADIUS = 0.22;
/** How far behind the body the camera can be. Anything nearer than `min` becomes the view from the eyes. */
const BEHIND = { min: 2, usual: 5, max: 16 };
/** The camera rises by this share of its distance behind, so that the figure does not hide the crosshair. */
const BEHIND_RISE = 0.22;
const BEHIND_SECONDS = 0.12;
/** The line from the eyes to the camera is tested at points this far apart. */
const PROBE_STEP = 0.2;
/** A camera nearer than this would see the inside of the figure's head. */
const FIGURE_FROM = 0.9;
/** The target, which says where detail is wanted, is this far ahead. */
const TARGET_DISTANCE = 10;
/** Where the camera goes when the player leaves the body. */
const OVERVIEW = { behind: 26, above: 20 };
const MOVE_SECONDS = 0.7;

/** All that a camera's move blends. */
interface Shot {
  position: Vector3;
  rotation: Quaternion;
  fov: number;
  near: number;
}

/** Puts the camera in a body's eyes or behind it, and moves it there and away again. */
export class BodyCamera {
  readonly target = new Vector3();
  /** How far behind the body the player wants the camera. At 0 they see through its eyes. */
  private wantedBehind = 0;
  private behind = 0;
  private from: Shot;
  private progress = 0;
  private isLeaving = false;
  private readonly usualLens: Pick<Shot, 'fov' | 'near'>;

  constructor(
    private readonly eye: PerspectiveCamera,
    private readonly walker: Walker,
  ) {
    this.from = this.currentShot();
    this.usualLens = { fov: eye.fov, near: eye.near };
  }

  get isBehind(): boolean {
    return this.wantedBehind > 0;
  }

  get seesFigure(): boolean {
    return this.eye.position.distanceTo(this.eyes) > FIGURE_FROM * this.walker.scale;
  }

  get hasLeft(): boolean {
    return this.isLeaving && this.progress === 1;
  }

  /** The pose of the usual camera as it looks down on the body. */
  get overview(): Pose {
    return poseOf(this.overviewPosition, this.eyes, this.walker.up);
  }

  private get eyes(): Vector3 {
    return this.walker.feet.clone().addScaledVector(this.walker.up, EYE_HEIGHT * this.walker.scale);
  }

  private get overviewPosition(): Vector3 {
    const { ahead, up } = this.walker;
    return this.eyes.addScaledVector(ahead, -OVERVIEW.behind).addScaledVector(up, OVERVIEW.above);
  }

  toggleBehind(): void {
    this.wantedBehind = this.isBehind ? 0 : BEHIND.usual;
  }

  /** Multiplies the distance behind the body. */
  zoom(factor: number): void {
    const next = this.isBehind ? this.wantedBehind * factor : BEHIND.min * Math.sign(factor - 1);
    this.wantedBehind = next < BEHIND.min ? 0 : Math.min(next, BEHIND.max);
  }

  /** Starts the move to the overview. */
  leave(): void {
    this.from = this.currentShot();
    this.progress = 0;
    this.isLeaving = true;
  }

  /** With `isInstant`, the camera cuts where it would have moved. */
  update(seconds: number, ground: Ground, isInstant: boolean): void {
    const { eye, from } = this;
    this.progress = isInstant ? 1 : Math.min(1, this.progress + seconds / MOVE_SECONDS);
    const to = this.isLeaving
      ? this.overviewShot()
      : this.bodyShot(ground, isInstant ? 1 : 1 - Math.exp(-seconds / BEHIND_SECONDS));
    const share = MathUtils.smootherstep(this.progress, 0, 1);
    eye.position.lerpVectors(from.position, to.position, share);
    eye.quaternion.slerpQuaternions(from.rotation, to.rotation, share);
    // The near plane comes in early, or it would cut off the ground that the camera nears.
    this.setLens(MathUtils.lerp(from.fov, to.fov, share), from.near * (to.near / from.near) ** share);
    this.target.copy(this.eyes).addScaledVector(this.walker.look, TARGET_DISTANCE);
  }

  restoreLens(): void {
    this.setLens(this.usualLens.fov, this.usualLens.near);
  }

  private setLens(fov: number, near: number): void {
    Object.assign(this.eye, { fov, near }).updateProjectionMatrix();
  }

  private currentShot(): Shot {
    const { position, quaternion, fov, near } = this.eye;
    return { position: position.clone(), rotation: quaternion.clone(), fov, near };
  }

  private overviewShot(): Shot {
    const position = this.overviewPosition;
    const rotation = this.rotationToward(this.eyes.sub(position));
    return { position, rotation, fov: this.usualLens.fov, near: this.from.near };
  }

  /** The camera backs away by `share` of the rest of the way, but comes in at once for anything solid. */
  private bodyShot(ground: Ground, share: number): Shot {
    const { eyes, wantedBehind } = this;
    const { look, up, scale } = this.walker;
    const back = look.clone().negate().addScaledVector(up, BEHIND_RISE).multiplyScalar(scale);
    const nearRadius = NEAR_RADIUS * scale;
    const gap = wantedBehind - this.behind;
    const eased = Math.abs(gap) < 0.01 ? wantedBehind : this.behind + share * gap;
    let free = 0;
    while (free < eased && isClear(ground, eyes.clone().addScaledVector(back, free + PROBE_STEP), nearRadius))
      free += PROBE_STEP;
    this.behind = clamp(eased, 0, free);

    const { aspect } = this.eye;
    const fov = aspect < 1 ? FIELDS_OF_VIEW.tall : FIELDS_OF_VIEW.wide;
    const halfHeight = Math.tan(MathUtils.degToRad(fov / 2));
    return {
      position: eyes.addScaledVector(back, this.behind),
      rotation: this.rotationToward(look),
      fov,
      near: nearRadius / Math.hypot(1, halfHeight, aspect * halfHeight),
    };
  }

  private rotationToward(direction: Vector3): Quaternion {
    return new Quaternion().setFromRotationMatrix(
      new Matrix4().lookAt(new Vector3(), direction, this.walker.up),
    );
  }
}
