import { axisOf, moonOf } from '@spillway/shared/water/gravity/planet-gravity';
import type { Settings } from '@spillway/shared/water/settings';
import {
  cameraProjectionMatrix,
  mix,
  mx_noise_float,
  normalWorld,
  positionGeometry,
  positionView,
  smoothstep,
  vec3,
  vec4,
} from 'three/tsl';
import {
  type BufferGeometry,
  CylinderGeometry,
  Group,
  MathUtils,
  Mesh,
  MeshBasicNodeMaterial,
  type Node,
  SphereGeometry,
  Vector3,
} from 'three/webgpu';
import { sharedUniform } from '../shared-uniform';
import type { Sky } from './sky';

const NORTH = new Vector3(0, 1, 0);
/** How far the axis reaches from the planet's centre, in radii of the planet. */
const AXIS_REACH = 1.3;

/** A planet's moon and the axis of its spin. The moon is in the true direction, but near enough to be seen. */
export class MoonAndAxis {
  readonly group = new Group();
  private readonly moon: Mesh<BufferGeometry, MeshBasicNodeMaterial>;
  private readonly axis: Mesh<BufferGeometry, MeshBasicNodeMaterial>;
  private readonly moonAlpha = sharedUniform(1);
  private seen: { settings?: Settings; tick?: number } = {};

  constructor(
    private readonly seaRadius: number,
    private readonly sky: Sky,
  ) {
    const seas = smoothstep(-0.1, 0.3, mx_noise_float(positionGeometry.mul(1.7)));
    const albedo = mix(vec3(0.72, 0.7, 0.66), vec3(0.4, 0.41, 0.44), seas);
    const lit = albedo.mul(normalWorld.dot(sky.toSun).max(0).add(0.12));
    this.moon = meshOf(new SphereGeometry(1, 32, 16), vec4(lit.sqrt(), this.moonAlpha));
    this.axis = meshOf(new CylinderGeometry(1, 1, 2 * AXIS_REACH * seaRadius, 8), vec4(1, 0.84, 0.42, 0.9));
    // The moon is never behind water, and the axis stands in it.
    [this.axis.renderOrder, this.moon.renderOrder] = [-1, 3];
    this.axis.material.depthWrite = true;
    this.group.add(this.moon, this.axis);
  }

  /** Returns whether the picture has changed. */
  update(settings: Settings, tick: number): boolean {
    const { moon, axis, seaRadius, sky, seen } = this;
    if (settings === seen.settings && tick === seen.tick) return false;
    this.seen = { settings, tick };
    axis.visible = settings.day > 0;
    axis.quaternion.setFromUnitVectors(NORTH, new Vector3(...axisOf(settings)));
    moon.visible = settings.moonMass > 0;
    const size = seaRadius * (0.05 + 0.02 * Math.log10(1 + settings.moonMass));
    const gap = 0.2 * seaRadius * Math.log10(settings.moonDistance);
    moon.scale.setScalar(size);
    moon.position.fromArray(moonOf(settings, tick)).multiplyScalar(sky.radius + gap + size);
    return true;
  }

  /** The moon fades where it would hide the ground or meet the eye, and the axis stays a fine line. */
  lookFrom(eye: Vector3): void {
    const { moon, axis, seaRadius } = this;
    const toMoon = moon.position.clone().sub(eye);
    const direction = toMoon.clone().normalize();
    const isInFront = direction.dot(moon.position) < 0;
    const miss = isInFront ? eye.clone().cross(direction).length() / seaRadius : Infinity;
    const clear = MathUtils.smoothstep(toMoon.length() / moon.scale.x, 1.5, 4);
    this.moonAlpha.value = clear * (0.45 + 0.55 * MathUtils.smoothstep(miss, 0.7, 1.1));
    const pole = NORTH.clone().applyQuaternion(axis.quaternion).multiplyScalar(seaRadius);
    const width = 0.0016 * Math.min(eye.distanceTo(pole), eye.distanceTo(pole.negate()));
    axis.scale.set(width, 1, width);
  }

  dispose(): void {
    for (const { geometry, material } of [this.moon, this.axis]) {
      geometry.dispose();
      material.dispose();
    }
  }
}

/** Creates a mesh whose depth is clamped to the far plane, since that plane is set for the ground. */
function meshOf(
  geometry: BufferGeometry,
  fragmentNode: Node<'vec4'>,
): Mesh<BufferGeometry, MeshBasicNodeMaterial> {
  const { x, y, z, w } = cameraProjectionMatrix.mul(vec4(positionView, 1));
  const vertexNode = vec4(x, y, z.min(w.mul(0.999999)), w);
  const material = new MeshBasicNodeMaterial({
    vertexNode,
    fragmentNode,
    transparent: true,
    depthWrite: false,
  });
  return Object.assign(new Mesh(geometry, material), { frustumCulled: false });
}
