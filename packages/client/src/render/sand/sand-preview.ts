/**
 * Draws the player's own sand edits before the server has answered them. The predicted depths go into a small texture
 * that only the sand's shader reads, so they never reach the engine.
 */
import { bindingOf, sandDepthOf } from '@spillway/shared/sand/layer';
import type { SandPrediction } from '@spillway/shared/sync/replica/sand-prediction';
import { ONE } from '@spillway/shared/water/units';
import { tileOf } from '@spillway/shared/world/grid';
import type { World } from '@spillway/shared/world/world';
import { float, ivec2, mix, textureLoad } from 'three/tsl';
import { DataTexture, FloatType, type Node, RGBAFormat } from 'three/webgpu';
import { texelOf, TEXTURE_WIDTH } from '../../engine/surface';
import { sharedUniform } from '../shared-uniform';
import type { BasinNodes } from '../water/surface-sampler';

/** The texture has this many rows, each for one row of the surface's texture. The widest brush covers 25. */
const ROWS = 48;
/** The drawn depth gets to within 1/e of the predicted one in this time, so that a held brush does not move in steps. */
const EASING_MS = 40;
/** Once an edit is answered, its preview stays this long for the engine to catch up, and then fades out as long. */
const HANDOVER_MS = 250;

interface Shown {
  tile: number;
  /** The depth that is drawn, in voxels. */
  depth: number;
  binding: number;
  /** The predicted sand word. Null once no waiting edit changes the basin. */
  word: number | null;
  /** When a waiting edit last changed the basin. */
  predictedMs: number;
}

export class SandPreview {
  /** The tiles that have any previewed sand. */
  readonly tiles = new Set<number>();
  private readonly shown = new Map<number, Shown>();
  /** Four floats for each previewed basin: its depth, its binding, the preview's weight, and its texel in the surface. */
  private readonly texels = new Float32Array(4 * TEXTURE_WIDTH * ROWS);
  private readonly texture = new DataTexture(this.texels, TEXTURE_WIDTH, ROWS, RGBAFormat, FloatType);
  /** A row of the surface goes into the row that is its remainder by this, which is chosen so that no two collide. */
  private readonly modulus = sharedUniform(ROWS, 'int');

  constructor(
    private readonly world: World,
    private readonly prediction: SandPrediction,
  ) {
    this.texture.needsUpdate = true;
  }

  get settled(): boolean {
    return this.shown.size === 0;
  }

  /** Returns whether the picture has changed. */
  update(nowMs: number, elapsedMs: number): boolean {
    const { shown, prediction } = this;
    if (this.settled && prediction.isEmpty) return false;
    const { basins, water } = this.world;
    for (const basin of shown.values()) basin.word = null;
    for (const { column, layer, before, after } of prediction.draft.sandChanges) {
      if (before === after) continue;
      const slot = basins.basinOver(column, layer);
      const depth = shown.get(slot)?.depth ?? sandDepthOf(before) / ONE;
      const binding = bindingOf(after || before);
      shown.set(slot, { tile: tileOf(column), depth, binding, word: after, predictedMs: nowMs });
    }
    const blend = 1 - Math.exp(-elapsedMs / EASING_MS);
    for (const [slot, basin] of shown) {
      basin.depth += (sandDepthOf(basin.word ?? water.sand[slot]) / ONE - basin.depth) * blend;
      if (nowMs > basin.predictedMs + 2 * HANDOVER_MS) shown.delete(slot);
    }
    this.upload(nowMs);
    return true;
  }

  /** Lays the preview over what the engine draws of a basin. */
  over(basin: BasinNodes, texel: Node<'int'>): BasinNodes {
    const coords = ivec2(texel.bitAnd(TEXTURE_WIDTH - 1), texel.div(TEXTURE_WIDTH).mod(this.modulus));
    const own = textureLoad(this.texture, coords);
    const weight = own.z.mul(float(own.w.equal(texel.toFloat())));
    return {
      ...basin,
      floor: mix(basin.floor, basin.firm.add(own.x), weight),
      binding: mix(basin.binding, own.y, weight.ceil()),
    };
  }

  dispose(): void {
    this.texture.dispose();
  }

  private upload(nowMs: number): void {
    const { texels, tiles, shown } = this;
    const rowOf = (slot: number): number => Math.floor(texelOf(this.world.basins, slot) / TEXTURE_WIDTH);
    const modulus = (this.modulus.value = modulusFor([...new Set([...shown.keys()].map(rowOf))]));
    texels.fill(0);
    tiles.clear();
    for (const [slot, { tile, depth, binding, predictedMs }] of shown) {
      const texel = texelOf(this.world.basins, slot);
      const weight = Math.min(1, 2 - (nowMs - predictedMs) / HANDOVER_MS);
      texels.set([depth, binding, weight, texel], 4 * (texel % (modulus * TEXTURE_WIDTH)));
      tiles.add(tile);
    }
    this.texture.needsUpdate = true;
  }
}

/** Finds the divisor that leaves some rows the most different remainders. A row that collides is not previewed. */
function modulusFor(rows: readonly number[]): number {
  const counts = Array.from({ length: ROWS }, (_, i) => new Set(rows.map((row) => row % (i + 1))).size);
  return 1 + counts.lastIndexOf(Math.max(...counts));
}
