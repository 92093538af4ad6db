import { TRACER_KINDS, type TracerKind } from '@spillway/shared/particles/drop';
import { RADIUS_SHIFT } from '@spillway/shared/particles/tracers';
import { ONE } from '@spillway/shared/water/units';
import {
  atan,
  cameraProjectionMatrix,
  cameraViewMatrix,
  float,
  int,
  ivec4,
  mix,
  smoothstep,
  textureLoad,
  uniform,
  varying,
  vec2,
  vec3,
  vec4,
  vertexIndex,
} from 'three/tsl';
import { BufferGeometry, DoubleSide, Group, Mesh, MeshBasicNodeMaterial, type Node } from 'three/webgpu';
import type { Engine } from '../../engine/engine';
import { alongCells } from '../planet/globe-nodes';
import type { SceneNodes } from '../scene-nodes';
import { texelCoords } from '../water/surface-sampler';
import { TRACER_LIFE, type TracerRings } from './tracer-rings';

/** A float's radius in voxels, and the least that it is drawn at, in pixels. */
const FLOAT_RADIUS = 0.22;
const FLOAT_PIXELS = 3;
/** The radius of a fresh speck of dye, in radii of its spot, if that had only one. More specks are each smaller. */
const DYE_RADIUS = 3.4;
const DYE_PIXELS = 2;
/** A speck is drawn out along the way that it goes in this many ticks, which joins specks into streaks. */
const STREAK_TICKS = 4;
/** Tracers are drawn this far over the water, so that shallow ground does not cut them. */
const LIFT = 0.08;

/** Tracers are drawn after the water's surface, whose order is 0, and before the glass in front of it. */
const RENDER_ORDER = { dye: 0.3, floats: 0.6 };

/** The tracer that a vertex belongs to. Vectors are in drawn space. */
interface TracerNodes {
  position: Node<'vec3'>;
  velocity: Node<'vec3'>;
  up: Node<'vec3'>;
  /** The share of its life that the tracer has left; 0 if it is dead or cut away. */
  life: Node<'float'>;
  color: Node<'vec3'>;
  spotRadius: Node<'float'>;
  /** The vertex, on a triangle round the unit circle. */
  corner: Node<'vec2'>;
}

type Shaders = Pick<MeshBasicNodeMaterial, 'vertexNode' | 'fragmentNode'>;

/** Draws the engine's dye and floats from its texture: one triangle round each, with no vertex data. */
export class TracerMeshes {
  readonly group = new Group();
  private readonly meshes: Record<TracerKind, Mesh<BufferGeometry, MeshBasicNodeMaterial>>;
  private readonly words;
  /** How many ticks of the water the picture is behind the tracers. */
  private readonly lag = uniform(0);
  private readonly onMap = uniform(0);

  constructor(
    private readonly engine: Engine,
    private readonly tracers: TracerRings,
    private readonly sceneNodes: SceneNodes,
  ) {
    this.words = textureLoad(engine.tracers);
    this.meshes = {
      dye: this.createMesh('dye', this.dyeShaders()),
      floats: this.createMesh('floats', this.floatShaders()),
    };
  }

  update(lag: number, onMap: boolean): void {
    this.words.value = this.engine.tracers;
    this.lag.value = lag;
    this.onMap.value = Number(onMap);
    // A worker's texture may not hold the latest tracers yet.
    for (const kind of TRACER_KINDS) {
      const { first, used } = this.tracers.rings[kind];
      const count = Math.min(used, this.engine.tracerCount - first);
      this.meshes[kind].visible = count > 0;
      this.meshes[kind].geometry.setDrawRange(3 * first, 3 * count);
    }
  }

  dispose(): void {
    for (const { geometry, material } of Object.values(this.meshes)) {
      geometry.dispose();
      material.dispose();
    }
  }

  private createMesh(kind: TracerKind, shaders: Shaders): Mesh<BufferGeometry, MeshBasicNodeMaterial> {
    const blended = { transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true };
    const mesh = new Mesh(new BufferGeometry(), new MeshBasicNodeMaterial({ ...blended, ...shaders }));
    this.group.add(mesh);
    return Object.assign(mesh, { frustumCulled: false, renderOrder: RENDER_ORDER[kind] });
  }

  /** A speck of dye is a soft patch that lies flat on the water. It spreads and pales with age. */
  private dyeShaders(): Shaders {
    const { position, velocity, up, life, color, spotRadius, corner } = this.tracerOfVertex('dye');
    const spread = life.oneMinus().sqrt().mul(0.9).add(1);
    const radius = spread
      .mul(spotRadius)
      .mul(DYE_RADIUS / Math.sqrt(this.tracers.rings.dye.perSpot))
      .max(this.sceneNodes.overlays.pixel.mul(DYE_PIXELS));
    const level = velocity.sub(up.mul(velocity.dot(up)));
    const along = level.add(up.cross(vec3(1e-6, 2e-6, 3e-6))).normalize();
    const length = radius.add(level.length().mul(STREAK_TICKS).min(1));
    const offset = along.mul(corner.x.mul(length)).add(up.cross(along).mul(corner.y.mul(radius)));
    const opacity = smoothstep(0, 0.6, life).mul(radius.div(length).sqrt()).div(spread).mul(0.2);
    // Specks that were dropped together share a shade, so that thick dye shows its folds.
    const shade = float(int(vertexIndex).div(3 * this.tracers.rings.dye.perSpot))
      .mul(1.1)
      .sin();
    const shaded = mix(color.mul(shade.min(0).mul(0.3).add(1)), vec3(1), shade.max(0).mul(0.35));
    const falloff = varying(corner).lengthSq().oneMinus().max(0).pow2();
    return {
      vertexNode: cameraProjectionMatrix.mul(
        cameraViewMatrix.mul(vec4(position.add(offset.mul(life.sign())), 1)),
      ),
      fragmentNode: vec4(varying(shaded), falloff.mul(varying(opacity))),
    };
  }

  /** A float is a small ball, lit from above. It shrinks away at the end of its life. */
  private floatShaders(): Shaders {
    const { position, up, life, color, corner } = this.tracerOfVertex('floats');
    const radius = this.sceneNodes.overlays.pixel
      .mul(FLOAT_PIXELS)
      .max(FLOAT_RADIUS)
      .mul(smoothstep(0, 0.01, life));
    const middle = cameraViewMatrix.mul(vec4(position.add(up.mul(radius.mul(0.6))), 1));
    const spot = varying(corner);
    const fromLight = spot.distance(vec2(-0.3, 0.4));
    const shaded = varying(color).mul(smoothstep(0.5, 1.5, fromLight).mul(-0.45).add(1));
    const lit = mix(vec3(1), shaded, smoothstep(0, 0.4, fromLight));
    const outlined = lit.mul(smoothstep(0.7, 0.95, spot.length()).mul(-0.6).add(1));
    return {
      vertexNode: cameraProjectionMatrix.mul(middle.add(vec4(corner.mul(radius), 0, 0))),
      fragmentNode: vec4(outlined, smoothstep(0.88, 1, spot.length()).oneMinus()),
    };
  }

  private tracerOfVertex(kind: TracerKind): TracerNodes {
    const { surface, globe } = this.sceneNodes;
    const index = int(vertexIndex).div(3);
    const [first, second] = [0, 1].map((half) => ivec4(this.words.load(texelCoords(index.mul(2).add(half)))));
    const [cell, step] = [first, second].map(({ xyz }) => vec3(xyz).div(ONE));
    const angle = float(int(vertexIndex).sub(index.mul(3))).mul((2 * Math.PI) / 3);
    const [red, green, blue] = [16, 8, 0].map((shift) => second.w.shiftRight(shift).bitAnd(255).toFloat());
    const looks = {
      life: first.w
        .toFloat()
        .div(TRACER_LIFE[kind])
        .mul(float(cell.y.lessThan(surface.cut))),
      color: vec3(red, green, blue).div(255),
      spotRadius: second.w.shiftRight(RADIUS_SHIFT).toFloat(),
      corner: vec2(angle.cos(), angle.sin()).mul(2),
    };
    if (!globe) {
      const position = cell.sub(step.mul(this.lag)).add(vec3(0, LIFT, 0));
      return { ...looks, position, velocity: step, up: vec3(0, 1, 0) };
    }
    const placed = globe.place(cell.add(vec3(0, LIFT, 0)), globe.faceAt(cell.xz));
    const velocity = alongCells(placed, step.mul(vec3(1, globe.thickness, 1)));
    const position = placed.position.sub(velocity.mul(this.lag));
    // This is `onMap` of `camera/map-space.ts`.
    const ray = position.normalize();
    const mapped = vec3(atan(ray.x, ray.z).add(Math.PI), 0, ray.y.acos()).mul((2 * globe.side) / Math.PI);
    return {
      ...looks,
      position: mix(position, mapped, this.onMap),
      velocity: velocity.mul(this.onMap.oneMinus()),
      up: mix(placed.up, vec3(0, 1, 0), this.onMap),
    };
  }
}
