import { type Gate, speedOf } from '@spillway/shared/fixtures/gate';
import { clamp, sizeOfBox } from '@spillway/shared/vector';
import { GATE_ENTRY } from '@spillway/shared/voxels/palette';
import { type Material, Mesh } from 'three/webgpu';
import { geometryOf } from './fixture-geometry';

/** How far the crest stands out of the gate's voxels, so that their faces do not flicker through it. */
const PROUD = 0.03;

/**
 * A gate's voxels move a whole layer at a time. This is one more layer that slides between those steps: ahead of a gate
 * that rises, and behind one that falls.
 */
export class GateCrest {
  readonly mesh: Mesh;
  private readonly box: string;
  private height: number;

  constructor(gate: Gate, material: Material) {
    const [width, , depth] = sizeOfBox(gate.box);
    this.box = String(gate.box);
    this.height = gate.height;
    this.mesh = new Mesh(
      geometryOf([[[width + PROUD, 1 + PROUD, depth + PROUD], [width / 2, -1, depth / 2], GATE_ENTRY]]),
      material,
    );
    this.mesh.receiveShadow = true;
    this.mesh.visible = false;
  }

  fits({ box }: Gate): boolean {
    return String(box) === this.box;
  }

  /** `elapsedMs` is the water's time. Returns whether the picture has changed. */
  follow(gate: Gate, elapsedMs: number): boolean {
    const { height, target = height } = gate;
    const before = this.height;
    const goal = target > height && gate.waitsFor !== 'passage' ? height + 1 : height;
    const reach = speedOf(gate) > 0 ? (speedOf(gate) * elapsedMs) / 1000 : Infinity;
    this.height = clamp(clamp(goal, before - reach, before + reach), height, height + 1);
    this.mesh.position.y = this.height;
    this.mesh.visible = this.height > height;
    return this.height !== before;
  }
}
