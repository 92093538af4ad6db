import { LOOKS } from '@spillway/shared/particles/particle';
import { ONE } from '@spillway/shared/water/units';
import {
  cameraProjectionMatrix,
  cameraViewMatrix,
  float,
  hash,
  int,
  ivec4,
  mix,
  screenSize,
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

/** A drop is drawn between these radii, in pixels. One that is really thinner is paler to match. */
const DROP_PIXELS = { least: 0.9, most: 2 };
/** A streak reaches as far each way as its drop goes in this many ticks. */
const STREAK_TICKS = { water: 0.8, rain: 1.1 };
/** Drops fade out between these distances from the eye, in voxels. */
const NEAR_FADE = [0.6, 3] as const;
/** While mist is on, this many of the particles are drawn as puffs of drops too fine to see. */
const PUFFS = { count: 3072, radius: 0.55, mostPixels: 36, opacity: 0.1 };
/** The radii of grit and rain, in voxels. */
const GRIT_RADIUS = 0.26;
const RAIN_RADIUS = 0.02;

/** Draws the engine's particles from its texture: one triangle round each, with no vertex data at all. */
export class Particles {
  readonly mesh: Mesh<BufferGeometry, MeshBasicNodeMaterial>;
  private readonly words;
  /** The radius of a drop of spray, in voxels. The more particles there are, the smaller each is. */
  private readonly radius = uniform(0);
  /** The share of the particles that are puffs. */
  private readonly puffShare = uniform(0);

  constructor(
    private readonly engine: Engine,
    { surface: { between, cut, submerged }, globe, lighting, effects }: SceneNodes,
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
    const [variety, lot] = [0, 1].map((i) => hash(index.mul(2).add(i)));
    const isPuff = effects.isOnNode('mist').and(isGrit.or(isRain).not()).and(lot.lessThan(this.puffShare));
    const seen = cameraViewMatrix.mul(vec4(position, 1));
    const distance = seen.z.negate().max(0.01);
    const pixel = distance.mul(2).div(cameraProjectionMatrix.mul(vec4(0, 1, 0, 0)).y.mul(screenSize.y));
    const scale = variety
      .pow2()
      .add(0.55)
      .mul(Math.sqrt(Math.min(1, globe?.thickness ?? 1)));
    const ending = smoothstep(0, 10, life);

    const trueRadius = select(isRain, float(RAIN_RADIUS), this.radius).mul(scale);
    const dropRadius = trueRadius.clamp(pixel.mul(DROP_PIXELS.least), pixel.mul(DROP_PIXELS.most));
    const puffRadius = scale.mul(PUFFS.radius).min(pixel.mul(PUFFS.mostPixels));
    const radius = select(isGrit, scale.mul(ending).mul(GRIT_RADIUS), select(isPuff, puffRadius, dropRadius));
    // A drop is stretched along its motion on the screen, as motion blur.
    const heading = cameraViewMatrix.mul(vec4(velocity, 0));
    const motion = heading.xy.add(seen.xy.mul(heading.z.div(distance))).add(vec2(1e-5, 0));
    const along = motion.normalize();
    const stretch = motion
      .length()
      .mul(select(isGrit, float(0), select(isRain, float(STREAK_TICKS.rain), float(STREAK_TICKS.water))))
      .min(distance.mul(0.2));
    const offset = along
      .mul(corner.x.mul(radius.add(stretch)))
      .add(vec2(along.y.negate(), along.x).mul(corner.y.mul(radius)))
      .mul(life.sign());
    // Rain is spread more thinly the further the view reaches, so far drops must stay visible.
    const coverage = trueRadius.div(dropRadius).clamp(float(isRain).mul(0.6), 1);
    const opacity = select(isPuff, float(PUFFS.opacity), coverage.mul(0.7))
      .mul(ending)
      .mul(smoothstep(...NEAR_FADE, distance))
      // A diver sees only the spray close by, as the surface hides the rest.
      .mul(mix(1, smoothstep(8, 2, distance), submerged));

    const [red, green, blue] = [16, 8, 0].map((shift) => traits.shiftRight(shift).bitAnd(255).toFloat());
    const rgb = vec3(red, green, blue).div(255);
    const tint = varying(vec4(rgb.mul(sqrt(lighting.tint.mul(variety.mul(0.2).add(0.85)))), opacity));
    const [spot, grit] = [varying(corner), varying(float(isGrit))];
    const alpha = mix(
      spot.lengthSq().oneMinus().max(0).pow2().mul(tint.w),
      float(spot.x.abs().max(spot.y.abs()).lessThan(0.72)),
      grit,
    );

    const material = new MeshBasicNodeMaterial({
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    });
    material.vertexNode = cameraProjectionMatrix.mul(seen.add(vec4(offset, 0, 0)));
    material.fragmentNode = vec4(tint.rgb, alpha);
    this.mesh = new Mesh(new BufferGeometry(), material);
    this.mesh.frustumCulled = false;
    this.mesh.renderOrder = 2;
  }

  update(count: number): void {
    this.words.value = this.engine.particles;
    this.radius.value = 0.026 * (32_768 / Math.max(count, 1)) ** 0.25;
    this.puffShare.value = Math.min(PUFFS.count / Math.max(count, 1), 0.1);
    this.mesh.visible = count > 0;
    this.mesh.geometry.setDrawRange(0, count * 3);
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }
}
