import { RADIUS_SHIFT } from '@spillway/shared/particles/tracers';
import { ONE } from '@spillway/shared/water/units';
import {
  atan,
  cameraProjectionMatrix,
  cameraViewMatrix,
  float,
  hash,
  int,
  ivec4,
  mix,
  rotate,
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
import { RING_KINDS, type RingKind, TRACER_LIFE, type TracerRings } from './tracer-rings';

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

/** Tracers are drawn after the water's surface, whose order is at most 0.2, and before the glass in front of it. */
const RENDER_ORDER = { dye: 0.3, floats: 0.6, debris: 0 };
/** Dye and floats are a triangle each. A piece of debris is a box, of two triangles a face. */
const VERTICES = { dye: 3, floats: 3, debris: 36 };
/** Half the size of a piece of debris, in voxels: from a block to a plank. */
const [BLOCK, PLANK] = [vec3(0.36, 0.3, 0.36), vec3(0.7, 0.14, 0.26)];

/** The tracer that a vertex belongs to. Vectors are in drawn space. */
interface TracerNodes {
  position: Node<'vec3'>;
  velocity: Node<'vec3'>;
  up: Node<'vec3'>;
  /** The share of its life that the tracer has left; 0 if it is dead or cut away. */
  life: Node<'float'>;
  color: Node<'vec3'>;
  spotRadius: Node<'float'>;
  /** The tracer's number, and that of the vertex within it. */
  index: Node<'int'>;
  vertex: Node<'int'>;
  /** The vertex, on a triangle round the unit circle. */
  corner: Node<'vec2'>;
}

type Shaders = Pick<MeshBasicNodeMaterial, 'vertexNode' | 'fragmentNode'>;

/** Draws the engine's dye, floats and debris from its texture, with no vertex data. */
export class TracerMeshes {
  readonly group = new Group();
  private readonly meshes: Record<RingKind, Mesh<BufferGeometry, MeshBasicNodeMaterial>>;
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
      debris: this.createMesh('debris', this.debrisShaders()),
    };
  }

  update(lag: number, onMap: boolean): void {
    this.words.value = this.engine.tracers;
    this.lag.value = lag;
    this.onMap.value = Number(onMap);
    // A worker's texture may not hold the latest tracers yet.
    for (const kind of RING_KINDS) {
      const { first, used } = this.tracers.rings[kind];
      const count = Math.max(0, Math.min(used, this.engine.tracerCount - first));
      this.meshes[kind].visible = count > 0;
      this.meshes[kind].geometry.setDrawRange(VERTICES[kind] * first, VERTICES[kind] * count);
    }
  }

  dispose(): void {
    for (const { geometry, material } of Object.values(this.meshes)) {
      geometry.dispose();
      material.dispose();
    }
  }

  private createMesh(kind: RingKind, shaders: Shaders): Mesh<BufferGeometry, MeshBasicNodeMaterial> {
    const blended = { transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true };
    // Debris is solid, so the water's surface covers the part of it that is under water.
    const look = kind === 'debris' ? { side: DoubleSide } : blended;
    const mesh = new Mesh(new BufferGeometry(), new MeshBasicNodeMaterial({ ...look, ...shaders }));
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

  /** A piece of debris is a box. Its angles follow from where it is, so it tumbles as it goes, and lies still aground. */
  private debrisShaders(): Shaders {
    const { position, up, life, color, index, vertex } = this.tracerOfVertex('debris');
    const { lighting } = this.sceneNodes;
    const [shape, phase] = [0, 1].map((i) => hash(index.mul(2).add(i)));
    const face = vertex.div(6);
    // Two bit masks give the corners of a face's two triangles.
    const [u, v] = [0b010110, 0b110100].map((mask) =>
      int(mask)
        .shiftRight(vertex.sub(face.mul(6)))
        .bitAnd(1)
        .toFloat()
        .mul(2)
        .sub(1),
    );
    const [isX, isY, isZ] = [0, 1, 2].map((i) => float(face.div(2).equal(i)));
    const axis = vec3(isX, isY, isZ);
    const normal = axis.mul(face.bitAnd(1).toFloat().mul(2).sub(1));
    const corner = normal.add(axis.zxy.mul(u)).add(axis.yzx.mul(v));

    const travel = position
      .dot(vec3(0.31, 0.9, 0.23))
      .mul(phase.sub(0.5).sign())
      .add(phase.mul(40));
    const angles = vec3(travel.mul(2.3).sin().mul(0.5), travel, travel.mul(1.7).cos().mul(0.25));
    const east = up.cross(vec3(0.001, 0.002, 1)).normalize();
    const place = (local: Node<'vec3'>): Node<'vec3'> => {
      const { x, y, z } = rotate(local, angles);
      return east.mul(x).add(up.mul(y)).add(east.cross(up).mul(z));
    };
    const size = mix(BLOCK, PLANK, shape).mul(smoothstep(0, 0.02, life));
    const point = position.add(place(corner.mul(size)));
    const lit = color.pow2().mul(lighting.lightOn(place(normal), float(1), up, float(1)));
    return {
      vertexNode: cameraProjectionMatrix.mul(cameraViewMatrix.mul(vec4(point, 1))),
      fragmentNode: vec4(varying(lit).sqrt(), 1),
    };
  }

  private tracerOfVertex(kind: RingKind): TracerNodes {
    const { surface, globe } = this.sceneNodes;
    const index = int(vertexIndex).div(VERTICES[kind]);
    const vertex = int(vertexIndex).sub(index.mul(VERTICES[kind]));
    const [first, second] = [0, 1].map((half) => ivec4(this.words.load(texelCoords(index.mul(2).add(half)))));
    const [cell, step] = [first, second].map(({ xyz }) => vec3(xyz).div(ONE));
    const angle = float(vertex).mul((2 * Math.PI) / 3);
    const [red, green, blue] = [16, 8, 0].map((shift) => second.w.shiftRight(shift).bitAnd(255).toFloat());
    const looks = {
      index,
      vertex,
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
