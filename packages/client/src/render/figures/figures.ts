import { BODY_HEIGHT, type BodyPose, bodyScaleOf } from '@spillway/shared/sync/poses/pose';
import { clamp } from '@spillway/shared/vector';
import type { Space } from '@spillway/shared/world/space';
import type { World } from '@spillway/shared/world/world';
import {
  type Camera,
  Color,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Matrix4,
  Mesh,
  type Object3D,
  Quaternion,
  Vector3,
} from 'three/webgpu';
import type { SceneNodes } from '../scene-nodes';
import { createFigureGeometry, HIP_HEIGHT, NECK_HEIGHT } from './figure-geometry';
import { createFigureMaterial, INSTANCE_ATTRIBUTES } from './figure-material';
import { Gait } from './gait';

/** How many figures are drawn. They are one mesh, but each is animated on the CPU. */
export const MAX_FIGURES = 256;
const WORDS = 4 * INSTANCE_ATTRIBUTES.length;
/** The head turns at once, and the trunk follows it in about this time. */
const TURN_MS = 120;
/** The surface is at least this far over a swimmer's feet, in voxels. */
const WATERLINE = 1;
/** How far the head turns and nods on the trunk, in radians. */
const NECK_REACH = { yaw: 1.3, up: 1.3, down: 0.7 };
const SHADOW_OPACITY = 0.5;
/** On the map a figure is enlarged until a unit of it is this many pixels. */
const MAP_PIXELS = 18;
/** A figure whose neck is nearer to the eye than this is left out, since it would be seen from inside. */
const NEAREST = 0.8;
/** A step longer than this, in voxels, is a teleport and does not move the legs. */
const LONGEST_STEP = 3;
/** Where a boat's crew sit, along its x and z: the helmsman at the stern, and then the others, spread out before the gaps fill. */
const PLACES = [
  [0, -0.8],
  [0.34, 0.45],
  [-0.34, 0.45],
  [0, 1.1],
  [0.34, -0.2],
  [-0.34, -0.2],
];
const DECK_HEIGHT = 0.55;
const ACROSS = new Vector3(1, 0, 0);

/** What figures need of the camera. */
interface Viewer {
  camera: Camera;
  /** The space on screen: the world's or its map's. */
  space: Space;
  pixelSize: number;
}

class Figure {
  readonly gait: Gait;
  /** Where the figure is drawn, which way is up there, and which way its trunk faces. All are in the space on screen. */
  readonly feet = new Vector3(Infinity, 0, 0);
  readonly up = new Vector3();
  readonly facing = new Vector3();
  /** Where a name goes, or null while the figure is not drawn. */
  top: Vector3 | null = null;

  constructor(
    public pose: BodyPose,
    public color: number,
  ) {
    this.gait = new Gait(pose.stance);
  }
}

/** The figures of the players who are in a body, as instances of one mesh. */
export class Figures {
  readonly mesh;
  private readonly figures = new Map<number | 'own', Figure>();
  private readonly instances = new InstancedInterleavedBuffer(new Float32Array(MAX_FIGURES * WORDS), WORDS);
  private readonly scratch = {
    ahead: new Vector3(),
    left: new Vector3(),
    before: new Vector3(),
    origin: new Vector3(),
    basis: new Matrix4(),
    turn: new Quaternion(),
    lean: new Quaternion(),
    color: new Color(),
  };

  constructor(
    private readonly world: Pick<World, 'space'>,
    private readonly sceneNodes: SceneNodes,
    private readonly boatOf: (id: string) => Object3D | undefined,
  ) {
    const geometry = createFigureGeometry();
    INSTANCE_ATTRIBUTES.forEach((name, i) =>
      geometry.setAttribute(name, new InterleavedBufferAttribute(this.instances, 4, 4 * i)),
    );
    this.mesh = new Mesh(geometry, createFigureMaterial(sceneNodes));
    // The shadows under the feet blend over the ground, so the figures come after it.
    Object.assign(this.mesh, { frustumCulled: false, receiveShadow: true, renderOrder: 1, visible: false });
  }

  /** Places the figure of a seat, or this player's own. A pose of null removes it. */
  set(key: number | 'own', pose: BodyPose | null, color = 0): void {
    const figure = this.figures.get(key);
    if (!pose) this.figures.delete(key);
    else if (figure) Object.assign(figure, { pose, color });
    else this.figures.set(key, new Figure(pose, color));
  }

  /** Returns where the name of each seat with a figure goes. That is null for a figure that is not drawn. */
  tops(): Map<number, Vector3 | null> {
    return new Map([...this.figures].flatMap(([key, { top }]) => (key === 'own' ? [] : [[key, top]])));
  }

  /** Returns where a pose's feet are in the space on screen. A passenger is put on the boat as this page draws it. */
  feetOf(
    { position, aboard }: Pick<BodyPose, 'position' | 'aboard'>,
    space: Space,
    feet = new Vector3(),
  ): Vector3 {
    const boat = aboard && this.boatOf(aboard.boat);
    if (!boat) return feet.fromArray(space.toDrawn(position));
    const [x, z] = PLACES[aboard.place % PLACES.length];
    feet.set(x, DECK_HEIGHT - HIP_HEIGHT, z);
    return feet.multiply(boat.scale).applyQuaternion(boat.quaternion).add(boat.position);
  }

  /** Call this once the boats and the camera are in place. Returns whether the picture has changed. */
  update(viewer: Viewer, elapsedMs: number, onMap: boolean): boolean {
    const { mesh, instances } = this;
    const cut = this.sceneNodes.surface.cut.value;
    let [count, changed] = [0, false];
    for (const figure of this.figures.values()) {
      const words = this.animate(figure, viewer, elapsedMs, onMap);
      const isAtEye =
        figure.top && viewer.camera.position.distanceTo(this.scratch.before) < NEAREST * words[3];
      if (isAtEye || figure.pose.position[1] > cut || count === MAX_FIGURES) figure.top = null;
      if (!figure.top) continue;
      const at = count++ * WORDS;
      changed ||= words.some((word, i) => Math.abs(word - instances.array[at + i]) > 1e-3);
      if (changed) instances.array.set(words, at);
    }
    changed ||= count !== mesh.geometry.instanceCount;
    mesh.geometry.instanceCount = count;
    mesh.visible = count > 0;
    if (changed) instances.needsUpdate = true;
    return changed;
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }

  /** Moves a figure on by one frame, and returns the attributes of its instance. */
  private animate(figure: Figure, { space, pixelSize }: Viewer, elapsedMs: number, onMap: boolean): number[] {
    const { pose, gait, feet, up, facing } = figure;
    const { ahead, left, before, origin, basis, turn, lean, color } = this.scratch;
    const { thickness } = this.world.space;
    const boat = pose.aboard && this.boatOf(pose.aboard.boat);
    before.copy(feet);
    this.feetOf(pose, space, feet);
    const [alongX, upward, alongZ] = space.frameAt(pose.position);
    up.fromArray(upward);
    ahead.fromArray(alongX).multiplyScalar(Math.sin(pose.heading));
    ahead.addScaledVector(left.fromArray(alongZ), Math.cos(pose.heading));

    const hasStepped = before.distanceTo(feet) < LONGEST_STEP;
    const step = hasStepped ? before.sub(feet).projectOnPlane(up).length() : 0;
    gait.update(pose.stance, (1000 * step) / Math.max(elapsedMs, 1), elapsedMs);
    if (boat) {
      up.set(0, 1, 0).applyQuaternion(boat.quaternion);
      facing.set(0, 0, 1).applyQuaternion(boat.quaternion);
    } else if (hasStepped) {
      facing.projectOnPlane(up).normalize();
      facing.applyAxisAngle(up, angleAbout(up, facing, ahead) * (1 - Math.exp(-elapsedMs / TURN_MS)));
    } else facing.copy(ahead);

    const [leftArm, rightArm, leftLeg, rightLeg, spread, leanAngle, bounce] = gait.posture;
    const scale = Math.max(bodyScaleOf(this.world.space), onMap ? MAP_PIXELS * pixelSize : 0);
    const neck = before.copy(feet).addScaledVector(up, NECK_HEIGHT * scale);
    turn.setFromRotationMatrix(basis.makeBasis(left.crossVectors(up, facing), up, facing));
    turn.multiply(lean.setFromAxisAngle(ACROSS, leanAngle));
    origin
      .set(0, (bounce - NECK_HEIGHT) * scale, 0)
      .applyQuaternion(turn)
      .add(neck);
    figure.top = feet.clone().addScaledVector(up, (BODY_HEIGHT + 0.25) * scale);
    if (onMap) figure.top.z -= 0.5 * scale;

    const yaw = clamp(angleAbout(up, facing, ahead), -NECK_REACH.yaw, NECK_REACH.yaw);
    const nod = clamp(-pose.pitch - leanAngle, -NECK_REACH.up, NECK_REACH.down);
    const [x, y, z] = pose.position;
    const rise = (origin.dot(up) - feet.dot(up)) / thickness;
    const shadow = pose.stance === 'standing' ? SHADOW_OPACITY * gait.weights.standing : 0;
    color.setHex(figure.color);
    // prettier-ignore
    return [
      origin.x, origin.y, origin.z, scale,
      turn.x, turn.y, turn.z, turn.w,
      leftArm, rightArm, leftLeg, rightLeg,
      yaw, onMap ? 0 : nod, spread, shadow,
      color.r, color.g, color.b, Number(onMap),
      x, y + rise, z, 1 / thickness,
      onMap ? 0 : gait.weights.swimming, y + (WATERLINE * scale) / thickness, 0, 0,
    ];
  }
}

/** Returns the angle that turns one direction to another about an axis, from −π to π. */
function angleAbout(axis: Vector3, from: Vector3, to: Vector3): number {
  return Math.atan2(new Vector3().crossVectors(from, to).dot(axis), from.dot(to));
}
