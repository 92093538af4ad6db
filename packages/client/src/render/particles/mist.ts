import type { Vec3 } from '@spillway/shared/vector';
import {
  cameraProjectionMatrix,
  cameraViewMatrix,
  float,
  hash,
  int,
  smoothstep,
  texture,
  uniform,
  varying,
  vec2,
  vec3,
  vec4,
  vertexIndex,
} from 'three/tsl';
import { BufferGeometry, DoubleSide, Mesh, MeshBasicNodeMaterial, type Node, Vector3 } from 'three/webgpu';
import type { SceneNodes } from '../scene-nodes';
import { foamTextures } from '../water/foam-textures';
import type { BasinNodes } from '../water/surface-sampler';
import { COMPASS } from '../water/waterfall';

/** Each square that is this many columns wide has one puff, up to `MAX_PUFFS_ACROSS` squares each way round the focus. */
const SPACING = 1.5;
const MAX_PUFFS_ACROSS = 140;
const LIFE_SECONDS = 3.2;
/** A puff looks this far round it for water that falls to it, in columns. */
const FALL_REACH = 3;
const OPACITY = 0.6;
const COLOR = vec3(0.86, 0.91, 0.95);

/**
 * Draws the mist that rises where falls land and floods break. It has no state: each puff looks up the water at a random
 * point of its square, and shows if that water is churned. A puff that does not show covers no pixels.
 */
export class Mist {
  readonly mesh: Mesh<BufferGeometry, MeshBasicNodeMaterial>;
  private readonly focus = uniform(new Vector3());
  private readonly seconds = uniform(0);

  constructor(private readonly sceneNodes: SceneNodes) {
    const { surface, globe, lighting, size } = sceneNodes;
    const [allX, allZ] = [size[0], size[2]].map((columns) => Math.ceil(columns / SPACING));
    const [countX, countZ] = [allX, allZ].map((squares) => Math.min(squares, MAX_PUFFS_ACROSS));
    const index = int(vertexIndex).div(3);
    const first = this.focus.xz
      .div(SPACING)
      .sub(vec2(countX / 2, countZ / 2))
      .floor()
      .clamp(vec2(0), vec2(allX - countX, allZ - countZ));
    const square = first.add(vec2(index.mod(countX).toFloat(), index.div(countX).toFloat()));
    const key = int(square.y).mul(allX).add(int(square.x));
    const cycle = this.seconds.div(LIFE_SECONDS).add(hash(key));
    const age = cycle.fract();
    const [alongX, alongZ, lot, variety] = [1, 2, 3, 4].map((i) =>
      hash(key.add(int(cycle).mul(7919)).mul(5).add(i)),
    );
    const spot = square.add(vec2(alongX, alongZ)).mul(SPACING);
    // Where there are caves, the puffs are in the one at the height of the focus.
    const basin = surface.basinAt(vec3(spot.x, this.focus.y, spot.y));
    // A fall out of a cave, or in one, is known only by the unbroken foam where it lands.
    const plunge = this.plungeAt(spot, basin)
      .mul(smoothstep(0, 0.1, basin.foam))
      .max(
        smoothstep(0.97, 1, basin.foam)
          .mul(smoothstep(0.1, 0.6, basin.depth))
          .mul(0.45),
      );
    const rush = smoothstep(1, 7, basin.velocity.length()).mul(smoothstep(0.1, 1, basin.depth));
    const strength = plunge
      .max(rush.mul(smoothstep(0.5, 0.9, basin.foam)).mul(0.45))
      .mul(smoothstep(1, 0.8, spot.distance(this.focus.xz).div((SPACING * MAX_PUFFS_ACROSS) / 2)))
      .mul(float(basin.level.lessThan(surface.cut.sub(1))));

    const scale = Math.sqrt(Math.min(1, globe?.thickness ?? 1));
    const radius = age
      .mul(0.9)
      .add(0.7)
      .mul(plunge.mul(0.9).add(variety.mul(0.6)).add(1))
      .mul(scale);
    const drifted = spot
      .add(basin.velocity.mul(age.mul(0.35)))
      .add(vec2(alongZ, alongX).sub(0.5).mul(age.mul(2)));
    const foot = vec3(drifted.x, basin.level, drifted.y);
    const placed = globe?.place(foot, globe.faceAt(spot));
    const up = placed?.up ?? vec3(0, 1, 0);
    const risen = age.mul(plunge.mul(2.4).add(0.8)).add(0.4).mul(scale);
    const seen = cameraViewMatrix.mul(vec4((placed?.position ?? foot).add(up.mul(risen)), 1));
    // A weak source has fewer puffs, and a puff fades before it can fill the screen. Both limit the overdraw.
    const opacity = smoothstep(0, 0.15, strength.sub(lot.mul(0.85)))
      .mul(smoothstep(0, 0.2, age).mul(smoothstep(1, 0.3, age)))
      .mul(smoothstep(1.8, 4.5, seen.z.negate().div(radius)))
      .mul(plunge.mul(0.55).add(0.45))
      .mul(surface.submerged.oneMinus())
      .mul(OPACITY);

    const angle = int(vertexIndex)
      .sub(index.mul(3))
      .toFloat()
      .mul((2 * Math.PI) / 3);
    const corner = vec2(angle.cos(), angle.sin()).mul(2);
    const offset = vec4(corner.mul(radius).mul(float(opacity.greaterThan(0.004))), 0, 0);
    const height = risen.add(offset.dot(cameraViewMatrix.mul(vec4(up, 0))));
    const tint = varying(vec4(COLOR.mul(lighting.tint).sqrt(), opacity));
    const wispAt = varying(corner.mul(0.06).add(vec2(variety, lot.add(age.mul(0.08)))));
    const wisps = texture(foamTextures().froth, wispAt).y.mul(0.55).add(0.55);
    // A puff thins out toward the water, so that no line shows where it cuts the surface.
    const alpha = varying(corner)
      .lengthSq()
      .oneMinus()
      .max(0)
      .pow2()
      .mul(smoothstep(0, 0.8 * scale, varying(height)));

    const material = new MeshBasicNodeMaterial({
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    });
    material.vertexNode = cameraProjectionMatrix.mul(seen.add(offset));
    material.fragmentNode = vec4(tint.rgb, alpha.mul(wisps).mul(tint.w));
    this.mesh = new Mesh(new BufferGeometry(), material);
    this.mesh.geometry.setDrawRange(0, 3 * countX * countZ);
    this.mesh.frustumCulled = false;
    this.mesh.renderOrder = 2;
  }

  /** `focus` is where the player looks, in cells. */
  update(focus: Vec3, onMap: boolean): void {
    const { effects, surface } = this.sceneNodes;
    this.mesh.visible = effects.isOn('mist') && !onMap;
    this.focus.value.fromArray(focus);
    if (!effects.reducedMotion) this.seconds.value = surface.seconds.value;
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }

  /** Returns how hard water falls into a basin from the columns round a spot, from 0 to 1. */
  private plungeAt(spot: Node<'vec2'>, { level }: BasinNodes): Node<'float'> {
    return COMPASS.map((step): Node<'float'> => {
      const { floor, depth } = this.sceneNodes.surface.skyAt(spot.add(step.mul(FALL_REACH)));
      return smoothstep(0.8, 4, floor.sub(level)).mul(smoothstep(0.03, 0.35, depth));
    }).reduce((a, b) => a.max(b));
  }
}
