import { add, dot, scale, type Vec3 } from '@spillway/shared/vector';
import { Vector3 } from 'three/webgpu';
import type { CameraRig } from '../camera/camera-rig';
import type { Listener } from './hearing';

/** An orbiting camera listens from this share of the way to its target, so what is looked at is what is heard. */
const ORBIT_SHARE = 0.6;
/** The map is heard from above its middle, at this share of the height of what it shows. */
const MAP_SHARE = 0.35;
/** On a planet, a place is over the horizon once the listener is this far under its level, as a sine. */
const HORIZON_DIP = 0.25;
/** Anything nearer than this, in voxels, is heard even over the horizon, like a fall on the cliff above. */
const ALWAYS_HEARD = 40;

export type EarsRig = Pick<CameraRig, 'camera' | 'target' | 'space' | 'pixelSize'>;

/** Where the player listens from, at one moment. */
export class Ears implements Listener {
  readonly position: Vec3;
  readonly right: Vec3;
  readonly forward: Vec3;

  /** `pageHeight` is in pixels. */
  constructor(
    private readonly rig: EarsRig,
    private readonly view: 'map' | 'orbit' | 'firstPerson',
    pageHeight: number,
  ) {
    const { camera, target, pixelSize } = rig;
    this.right = new Vector3(1, 0, 0).applyQuaternion(camera.quaternion).toArray();
    this.forward = new Vector3(0, 0, -1).applyQuaternion(camera.quaternion).toArray();
    this.position =
      view === 'map'
        ? [target.x, MAP_SHARE * pixelSize * pageHeight, target.z]
        : new Vector3().lerpVectors(camera.position, target, view === 'orbit' ? ORBIT_SHARE : 0).toArray();
  }

  /** Returns where a point in cells is heard from, or null if the planet is in the way. A map has no heights. */
  locate(point: Vec3): Vec3 | null {
    const { space } = this.rig;
    const drawn = space.toDrawn(point);
    if (this.view === 'map') return [drawn[0], 0, drawn[2]];
    if (!space.radiusAt) return drawn;
    const toEars = add(this.position, scale(drawn, -1));
    const distance = Math.hypot(...toEars);
    const isHidden = dot(toEars, drawn) < -HORIZON_DIP * distance * Math.hypot(...drawn);
    return isHidden && distance > ALWAYS_HEARD ? null : drawn;
  }

  /** The distance to the foot of a column. It serves only to rank columns. */
  distanceTo(x: number, z: number): number {
    return Math.hypot(...add(this.position, scale(this.rig.space.toDrawn([x, 0, z]), -1)));
  }
}
