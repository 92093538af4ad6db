/** The white trail of a steered boat. It is decoration: boats never act on the water. */
import { attribute, smoothstep, texture, vec2, vec3, vec4 } from 'three/tsl';
import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  type Material,
  Mesh,
  MeshBasicNodeMaterial,
  type Texture,
  Vector2,
} from 'three/webgpu';
import type { Lighting } from '../lighting';
import { NOISE_SIZE } from '../sand/noise';

const ROWS = 24;
const LIFE_SECONDS = 2.3;
/** The trail starts at this z of the boat, as wide as its hull, and each side spreads this many voxels a second. */
const SOURCE = { z: -0.7, halfWidth: 0.7 };
const SPREAD = 0.75;
const HEIGHT = 0.05;
/** The trail is drawn after the water's surface, and before spray. */
const RENDER_ORDER = 0.7;
const ORIGIN = new Vector2();

/** A line across the trail. It lies in the water, and is kept in the boat's own x and z. */
interface Row {
  middle: Vector2;
  across: Vector2;
  seconds: number;
  strength: number;
  /** How far the boat had gone through the water, which pins the foam's pattern to the row. */
  distance: number;
}

export function createWakeMaterial(lighting: Lighting, noise: Texture): Material {
  // The side, from −1 to 1; the distances across and along, in voxels; and the strength.
  const trail = attribute<'vec4'>('trail', 'vec4');
  const side = trail.x.abs();
  const grainAt = (perVoxel: number) =>
    texture(noise, trail.yz.mul(vec2(perVoxel, 0.6 * perVoxel)).div(NOISE_SIZE));
  const grain = grainAt(5).x.mul(0.6).add(grainAt(14).y.mul(0.4));
  const arms = smoothstep(0.55, 0.85, side).mul(smoothstep(0.85, 1, side).oneMinus());
  const wash = smoothstep(0.1, 0.75, trail.y.abs()).oneMinus();
  const amount = arms.mul(0.75).max(wash).mul(trail.w);
  const cover = smoothstep(0.55, 1.05, amount.mul(0.75).add(grain.mul(0.6))).mul(smoothstep(0, 0.3, amount));
  return new MeshBasicNodeMaterial({
    fragmentNode: vec4(vec3(0.88, 0.94, 0.97).mul(lighting.tint).sqrt(), cover.mul(0.85)),
    transparent: true,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
  });
}

export class Wake {
  readonly mesh: Mesh;
  private readonly positions = new BufferAttribute(new Float32Array(2 * ROWS * 3), 3);
  private readonly trail = new BufferAttribute(new Float32Array(2 * ROWS * 4), 4);
  /** The newest row comes first. */
  private rows: Row[] = [];
  private distance = 0;

  constructor(material: Material) {
    const quads = Array.from({ length: ROWS - 1 }, (_, i) =>
      [0, 1, 2, 2, 1, 3].map((corner) => 2 * i + corner),
    );
    const geometry = new BufferGeometry().setIndex(quads.flat());
    geometry.setAttribute('position', this.positions).setAttribute('trail', this.trail);
    this.mesh = new Mesh(geometry, material);
    Object.assign(this.mesh, {
      name: 'wake',
      frustumCulled: false,
      renderOrder: RENDER_ORDER,
      visible: false,
    });
  }

  /**
   * Moves the trail on while the boat goes `ahead` voxels through the water and turns to starboard by `turn` radians.
   * `strength` is from 0 to 1. Returns whether the picture has changed.
   */
  update(seconds: number, ahead: number, turn: number, strength: number): boolean {
    if (seconds === 0 || (strength === 0 && !this.mesh.visible)) return false;
    for (const row of this.rows) {
      row.middle.y -= ahead;
      row.middle.rotateAround(ORIGIN, -turn);
      row.across.rotateAround(ORIGIN, -turn);
      row.seconds += seconds;
    }
    this.distance += ahead;
    const source: Row = {
      middle: new Vector2(0, SOURCE.z),
      across: new Vector2(1, 0),
      seconds: 0,
      strength,
      distance: this.distance,
    };
    const isDue = (this.rows.at(0)?.seconds ?? Infinity) >= LIFE_SECONDS / (ROWS - 2);
    const shown = [source, ...this.rows].slice(0, ROWS);
    if (isDue) this.rows = shown;
    this.mesh.visible = shown.some((row) => row.strength > 0 && row.seconds < LIFE_SECONDS);
    if (this.mesh.visible) this.layOut(shown);
    else [this.rows, this.distance] = [[], 0];
    return true;
  }

  private layOut(rows: Row[]): void {
    const { positions, trail } = this;
    rows.forEach(({ middle, across, seconds, strength, distance }, i) => {
      const age = Math.min(seconds, LIFE_SECONDS);
      for (const side of [-1, 1]) {
        const [vertex, offset] = [2 * i + (side + 1) / 2, side * (SOURCE.halfWidth + SPREAD * age)];
        positions.setXYZ(vertex, middle.x + offset * across.x, HEIGHT, middle.y + offset * across.y);
        trail.setXYZW(vertex, side, offset, distance, strength * (1 - age / LIFE_SECONDS));
      }
    });
    this.mesh.geometry.setDrawRange(0, 6 * (rows.length - 1));
    positions.needsUpdate = trail.needsUpdate = true;
  }
}
