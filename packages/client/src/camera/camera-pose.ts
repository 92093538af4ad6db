import { type CameraPose, lookAlong } from '@spillway/shared/sync/poses/pose';
import type { Space } from '@spillway/shared/world/space';
import { PerspectiveCamera, Vector3 } from 'three/webgpu';
import type { CameraRig } from './camera-rig';

/** An eye that is this many times half the map's height above it sees about as much. */
const MAP_DISTANCE = 2.6;

/** Returns where this player looks, for the others. `space` is the world's own, also while the map is shown. */
export function cameraPoseOf(
  { camera, target, focus: position }: Pick<CameraRig, 'camera' | 'target' | 'focus'>,
  space: Space,
): CameraPose {
  if (!(camera instanceof PerspectiveCamera)) {
    const { heading } = lookAlong(space, position, space.radiusAt ? [0, 1, 0] : [0, 0, -1]);
    return { stance: 'camera', position, heading, pitch: -1.5, distance: MAP_DISTANCE / camera.zoom };
  }
  const direction = target.clone().sub(camera.position);
  const distance = direction.length();
  const { pitch } = lookAlong(space, position, direction.toArray());
  // A camera that looks straight down still has a heading, which is the top of its picture.
  const top = new Vector3(0, 1, 0).applyQuaternion(camera.quaternion);
  const ahead = direction.setLength(Math.cos(pitch)).addScaledVector(top, -Math.sin(pitch));
  const { heading } = lookAlong(space, position, ahead.toArray());
  return { stance: 'camera', position, heading, pitch, distance };
}
