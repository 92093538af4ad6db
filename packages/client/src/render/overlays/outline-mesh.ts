import { anchorsOf } from '@spillway/shared/edits/shapes/footprint';
import { axisOf, boundsOf, type Shape } from '@spillway/shared/edits/shapes/shapes';
import type { Vec3 } from '@spillway/shared/vector';
import type { Globe } from '@spillway/shared/world/globe';
import type { Grid } from '@spillway/shared/world/grid';
import type { Space } from '@spillway/shared/world/space';
import { fwidth, materialColor, normalView, positionViewDirection, smoothstep, uv, vec4 } from 'three/tsl';
import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  DoubleSide,
  LatheGeometry,
  Matrix4,
  Mesh,
  MeshBasicNodeMaterial,
  SphereGeometry,
  Vector2,
  Vector3,
} from 'three/webgpu';
import { alongChart, alongFace, bendInto } from '../planet/bending';

const SPHERE = new SphereGeometry(0.5, 32, 16);
const CUBE = new BoxGeometry();
const CYLINDER = new CylinderGeometry(0.5, 0.5, 1, 32);
/** The profile of a cylinder: out along the bottom, up the side, and in along the top. */
const CYLINDER_PROFILE = [
  ...[0, 1, 2, 3, 4].map((i) => new Vector2(i / 8, -0.5)),
  ...Array.from({ length: 17 }, (_, i) => new Vector2(0.5, i / 16 - 0.5)),
  ...[4, 3, 2, 1, 0].map((i) => new Vector2(i / 8, 0.5)),
];
/** Versions of the shapes with enough vertices to follow a planet's curve. */
const SUBDIVIDED = new Map<BufferGeometry, BufferGeometry>([
  [CUBE, new BoxGeometry(1, 1, 1, 8, 1, 8)],
  [CYLINDER, new LatheGeometry(CYLINDER_PROFILE, 24)],
]);
const UP = new Vector3(0, 1, 0);

const TRANSLUCENT = vec4(
  materialColor.rgb,
  normalView.dot(positionViewDirection).abs().oneMinus().pow(2).mul(0.55).add(0.25),
);
const pixelsFromEdge = uv().min(uv().oneMinus()).div(fwidth(uv()));
const EDGES = vec4(
  materialColor.rgb,
  smoothstep(2, 1, pixelsFromEdge.x.min(pixelsFromEdge.y)).mul(0.88).add(0.06),
);

/** A shape to draw. A flat sphere is a disc, and a frame is a box that shows little but its edges. */
export type Outline = Shape & { flat?: boolean; frame?: boolean };

/** The world that is shown, and where its cells are drawn. */
export interface ShownWorld {
  grid: Grid | null;
  space: Space;
}

/** A see-through shape, such as a brush or a selection. */
export class OutlineMesh extends Mesh<BufferGeometry, MeshBasicNodeMaterial> {
  private readonly translucent = new MeshBasicNodeMaterial({
    transparent: true,
    depthWrite: false,
    fragmentNode: TRANSLUCENT,
  });
  private readonly edges = new MeshBasicNodeMaterial({
    transparent: true,
    depthWrite: false,
    fragmentNode: EDGES,
    side: DoubleSide,
    forceSinglePass: true,
  });
  override renderOrder = 3;

  /** The offset from the mesh's position to its top. */
  readonly toTop = new Vector3();
  private shape: Outline | null = null;
  /** The bent copy of each straight geometry that this mesh has used on a planet. */
  private readonly bent = new Map<BufferGeometry, BufferGeometry>();

  outline(shape: Outline, color: string | number, shownWorld: ShownWorld): this {
    this.shape = shape;
    this.material = shape.frame ? this.edges : this.translucent;
    this.material.color.set(color);
    return this.layOut(shownWorld);
  }

  /** Positions the mesh. Call this again when the view changes between a planet and its map. */
  layOut({ grid, space }: ShownWorld): this {
    const { shape } = this;
    if (!shape) return this;
    if (grid?.globe) this.layOnPlanet(shape, grid, grid.globe, space);
    else this.layFlat(shape);
    return this;
  }

  discard(): void {
    for (const part of [this.translucent, this.edges, ...this.bent.values()]) part.dispose();
    this.removeFromParent();
  }

  private layFlat(shape: Outline): void {
    const [low, high] = boundsOf(shape);
    const isRound = 'radius' in shape && shape.radius >= 1;
    this.geometry = !isRound ? CUBE : 'sphere' in shape ? SPHERE : CYLINDER;
    this.position.fromArray(low.map((value, axis) => (value + high[axis] + 1) / 2));
    // The outline is slightly too large, so that it does not z-fight with the faces of the voxels.
    this.scale.fromArray(low.map((value, axis) => high[axis] - value + 1.06));
    this.quaternion.identity();
    if (shape.flat) this.scale.y = 2 + this.scale.x / 8;
    if ('line' in shape) {
      const direction = new Vector3(...shape.line[1]).sub(new Vector3(...shape.line[0]));
      this.scale.setScalar(2 * Math.floor(shape.radius) + 1.06).y += direction.length();
      if (direction.length() > 0) this.quaternion.setFromUnitVectors(UP, direction.normalize());
    }
    this.toTop.set(0, this.scale.y / 2, 0);
    const axis = axisOf(shape);
    if ('cylinder' in shape && axis !== 1) {
      this.scale.set(this.scale.y, this.scale.getComponent(axis), this.scale.y);
      this.quaternion.setFromUnitVectors(UP, new Vector3().setComponent(axis, 1));
    }
  }

  /** Lays the shape out flat round its first cell, as the edit will be, and then bends it. */
  private layOnPlanet(shape: Outline, grid: Grid, globe: Globe, space: Space): void {
    const cells = 'box' in shape ? shape.box : anchorsOf(shape);
    // Another player's cursor may be anywhere.
    this.visible = cells.every(([x, , z]) => grid.contains(x, 0, z));
    if (!this.visible) return;
    const [x, y, z] = cells[0];
    if ('line' in shape) {
      const end = shape.line[1];
      const [dx, dz] = globe.chartAround(grid.columnAt(x, z))(grid.columnAt(end[0], end[2]));
      this.layFlat({ line: [cells[0], [x + dx, end[1], z + dz]], radius: Math.max(1, shape.radius) });
    } else this.layFlat(shape);
    // Layers may be thin, and a disc must still stand clear of the ground.
    if (shape.flat) this.scale.y /= Math.sqrt(space.thickness);

    const first: Vec3 = [x + 0.5, y, z + 0.5];
    const bend =
      this.geometry === CUBE ? alongFace(grid, space, first) : alongChart(grid, globe, space, first);
    const straight = SUBDIVIDED.get(this.geometry) ?? this.geometry;
    const [matrix, point] = [
      new Matrix4().compose(this.position, this.quaternion, this.scale),
      new Vector3(),
    ];
    const top = bend(this.position.clone().add(this.toTop).toArray());
    this.position.fromArray(bend(this.position.toArray()));
    this.quaternion.identity();
    this.scale.setScalar(1);
    this.toTop.fromArray(top).sub(this.position);
    this.geometry = this.bent.get(straight) ?? straight.clone();
    this.bent.set(straight, this.geometry);
    bendInto(
      this.geometry,
      straight,
      (vertex) => bend(point.fromArray(vertex).applyMatrix4(matrix).toArray()),
      this.position,
    );
  }
}
