import { LOOKS } from '@spillway/shared/particles/particle';
import { ONE } from '@spillway/shared/water/units';
import {
  cameraProjectionMatrix,
  cameraViewMatrix,
  float,
  int,
  ivec4,
  select,
  smoothstep,
  sqrt,
  textureLoad,
  uniform,
  varying,
  vec2,
  vec3,
  vec4,
  vertexIndex,
} from 'three/tsl';
import { BufferGeometry, DoubleSide, Mesh, MeshBasicNodeMaterial } from 'three/webgpu';
import type { Engine } from '../../engine/engine';
import { alongCells } from '../planet/globe-nodes';
import type { SceneNodes } from '../scene-nodes';
import { texelCoords } from '../water/surface-sampler';

/** Draws the engine's particles from its texture: one triangle round each, with no vertex data at all. */
export class Particles {
  readonly mesh: Mesh<BufferGeometry, MeshBasicNodeMaterial>;
  private readonly words;
  /** The radius of a drop of spray, in voxels. The more particles there are, the smaller each is. */
  private readonly radius = uniform(0);

  constructor(
    private readonly engine: Engine,
    { surface: { between, cut }, globe, lighting }: SceneNodes,
  ) {
    this.words = textureLoad(engine.particles);
    const index = int(vertexIndex).div(3);
    const [first, second] = [0, 1].map((half) => ivec4(this.words.load(texelCoords(index.mul(2).add(half)))));
    const [life, traits] = [first.w.toFloat().mul(float(first.y.toFloat().div(ONE).lessThan(cut))), second.w];
    const [cell, step] = [first, second].map(({ xyz }) => vec3(xyz).div(ONE));
    const placed = globe?.place(cell, globe.faceAt(cell.xz));
    const velocity = globe && placed ? alongCells(placed, step.mul(vec3(1, globe.thickness, 1))) : step;
    const position = (placed?.position ?? cell).add(velocity.mul(between.sub(1)));
    const look = traits.shiftRight(30).bitAnd(3);
    const isGrit = look.equal(LOOKS.indexOf('grit'));
    const isRain = look.equal(LOOKS.indexOf('rain'));

    const angle = int(vertexIndex)
      .sub(index.mul(3))
      .toFloat()
      .mul((2 * Math.PI) / 3);
    const corner = vec2(angle.cos(), angle.sin()).mul(2);
    const variety = index.toFloat().mul(0.618034).fract();
    const size = select(isGrit, float(0.26), select(isRain, this.radius.mul(0.3), this.radius))
      .mul(variety.mul(0.8).add(0.6))
      .mul(smoothstep(0, 10, life))
      .mul(Math.sqrt(Math.min(1, globe?.thickness ?? 1)));
    // A particle is stretched along its motion on the screen, as motion blur.
    const motion = cameraViewMatrix.mul(vec4(velocity, 0)).xy.add(vec2(1e-5, 0));
    const along = motion.normalize();
    const stretch = motion
      .length()
      .mul(select(isGrit, float(0), select(isRain, float(1.2), float(0.45))))
      .mul(life.sign());
    const offset = along
      .mul(corner.x.mul(size.add(stretch)))
      .add(vec2(along.y.negate(), along.x).mul(corner.y.mul(size)));

    const [red, green, blue] = [16, 8, 0].map((shift) => traits.shiftRight(shift).bitAnd(255).toFloat());
    const rgb = vec3(red, green, blue).div(255);
    const color = varying(rgb.mul(sqrt(lighting.tint.mul(variety.mul(0.25).add(0.8)))));
    const [spot, grit] = [varying(corner), varying(float(isGrit))];
    const alpha = select(
      grit.greaterThan(0.5),
      float(spot.x.abs().max(spot.y.abs()).lessThan(0.72)),
      smoothstep(1, 0.3, spot.length()).mul(0.6),
    );

    const material = new MeshBasicNodeMaterial({
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    });
    material.vertexNode = cameraProjectionMatrix.mul(
      cameraViewMatrix.mul(vec4(position, 1)).add(vec4(offset, 0, 0)),
    );
    material.fragmentNode = vec4(color, alpha);
    this.mesh = new Mesh(new BufferGeometry(), material);
    this.mesh.frustumCulled = false;
    this.mesh.renderOrder = 2;
  }

  update(count: number): void {
    this.words.value = this.engine.particles;
    this.radius.value = 0.13 * (32_768 / Math.max(count, 1)) ** 0.28;
    this.mesh.visible = count > 0;
    this.mesh.geometry.setDrawRange(0, count * 3);
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }
}
