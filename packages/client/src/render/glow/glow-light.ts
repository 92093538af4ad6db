import { add, type Box } from '@spillway/shared/vector';
import { materialOf, type Palette } from '@spillway/shared/voxels/palette';
import type { VoxelSource } from '@spillway/shared/voxels/voxels';
import { TILE } from '@spillway/shared/world/grid';
import type { World } from '@spillway/shared/world/world';
import { Fn, If, mix, vec3 } from 'three/tsl';
import type { Node } from 'three/webgpu';
import type { FrameBudget } from '../frame-budget';
import type { Lighting } from '../lighting';
import type { Effects } from '../quality/effects';
import { sharedUniform } from '../shared-uniform';
import { BrickAtlas } from './brick-atlas';
import { glowColorsOf, glowingIn, litLamps, originOf } from './glow-sources';
import { type Light, MARGIN, spreadLight } from './light-spread';

/** The light next to a white source, by day and at night. */
const [BY_DAY, AT_NIGHT] = [0.7, 1.7];

/** The light that glowing voxels and lamps cast. It is baked into a volume, so a pixel costs the same for any number. */
export class GlowLight {
  private readonly atlas: BrickAtlas;
  private readonly hasLight = sharedUniform(0);
  /** The glowing voxels of each chunk that has any. */
  private readonly glowing = new Map<number, Light[]>();
  private lamps: Light[] = [];
  private colors: number[] = [];
  /** The chunks to search for glowing voxels, those to light again, and those that found the atlas full. */
  private readonly unsearched = new Set<number>();
  private readonly unlit = new Set<number>();
  private readonly crowdedOut = new Set<number>();

  constructor(
    private readonly world: World,
    private readonly voxels: VoxelSource,
    private readonly lighting: Lighting,
    private readonly effects: Effects,
  ) {
    this.atlas = new BrickAtlas(world.grid);
  }

  get settled(): boolean {
    return !this.isOn || this.unsearched.size + this.unlit.size === 0;
  }

  /** Notes that some voxels have changed. */
  invalidate(within: Box): void {
    if (this.colors.some(Boolean) || this.glowing.size > 0)
      for (const chunk of this.chunksNear(within, 0)) this.unsearched.add(chunk);
    if (this.glowing.size + this.lamps.length > 0) this.relight(within);
  }

  /** Returns whether the picture has changed. */
  update(palette: Palette, budget: FrameBudget): boolean {
    if (!this.isOn) return false;
    this.followSources(palette);
    let changed = false;
    budget.spend(this, () => {
      const [chunk] = this.unsearched.size > 0 ? this.unsearched : this.unlit;
      if (this.unsearched.size > 0) this.search(chunk);
      else if (this.unlit.size > 0 && this.light(chunk, palette)) changed = true;
      return !this.settled;
    });
    this.hasLight.value = Number(!this.atlas.isEmpty);
    return changed;
  }

  /** Returns the light at a point in the air, in cells. */
  at(point: Node<'vec3'>): Node<'vec3'> {
    const { lighting, effects } = this;
    if (lighting.plain) return vec3(0);
    return Fn(() => {
      const [cell, sample] = [point.toVar(), vec3(0).toVar()];
      If(effects.isOnNode('glowLight').and(this.hasLight.greaterThan(0)), () =>
        this.atlas.read(cell, sample),
      );
      // A sample is the root of the light, which keeps the faint edge of a pool of light smooth.
      return sample.pow2().mul(mix(BY_DAY, AT_NIGHT, lighting.night));
    })();
  }

  dispose(): void {
    this.atlas.dispose();
  }

  private get isOn(): boolean {
    return !this.lighting.plain && this.effects.isOn('glowLight');
  }

  private followSources(palette: Palette): void {
    const [colors, before] = [glowColorsOf(palette), this.colors];
    this.colors = colors;
    if (
      (colors.length > before.length ? colors : before).some((_, i) => (colors[i] ?? 0) !== (before[i] ?? 0))
    )
      this.invalidate([[0, 0, 0], this.world.grid.size]);

    const lamps = litLamps(this.world);
    for (const [some, others] of [
      [lamps, this.lamps],
      [this.lamps, lamps],
    ])
      if (!sameLights(some, others))
        for (const lamp of some)
          if (!others.some((other) => sameLight(lamp, other))) this.relight([lamp.cell, lamp.cell]);
    this.lamps = lamps;
  }

  private search(chunk: number): void {
    const lights = glowingIn(this.voxels, chunk, this.colors);
    this.unsearched.delete(chunk);
    if (!sameLights(lights, this.glowing.get(chunk) ?? [])) this.relight(this.boxOf(chunk));
    if (lights.length > 0) this.glowing.set(chunk, lights);
    else this.glowing.delete(chunk);
  }

  /** Returns whether the chunk has any light, or had. */
  private light(chunk: number, { entries }: Palette): boolean {
    const { grid } = this.world;
    const box = this.boxOf(chunk);
    this.unlit.delete(chunk);
    const lights = [
      ...this.lamps,
      ...this.chunksNear(box, MARGIN).flatMap((near) => this.glowing.get(near) ?? []),
    ].filter(({ cell }) =>
      cell.every((value, axis) => value > box[0][axis] - MARGIN && value < box[1][axis] + MARGIN),
    );
    // A planet's faces lie side by side in cells, but not in space, so light stays on its own.
    const [left, near] = grid.cornerOf(grid.faceAt(box[0][0], box[0][2]));
    const face: Box = [
      [left, 0, near],
      [left + grid.faceSize[0] - 1, grid.size[1] - 1, near + grid.faceSize[1] - 1],
    ];
    const isGlass = (voxel: number): boolean => materialOf(entries[voxel - 1]) === 'glass';
    const brick = lights.length > 0 && spreadLight(this.voxels, isGlass, lights, box[0], face);
    if (brick && brick.some(Boolean)) {
      if (!this.atlas.set(chunk, brick)) this.crowdedOut.add(chunk);
      return true;
    }
    if (!this.atlas.delete(chunk)) return false;
    for (const waiting of this.crowdedOut) this.unlit.add(waiting);
    this.crowdedOut.clear();
    return true;
  }

  private relight(within: Box): void {
    for (const chunk of this.chunksNear(within, MARGIN)) this.unlit.add(chunk);
  }

  private boxOf(chunk: number): Box {
    const origin = originOf(this.world.grid, chunk);
    return [origin, add(origin, [TILE - 1, TILE - 1, TILE - 1])];
  }

  private chunksNear([low, high]: Box, margin: number): number[] {
    const { grid } = this.world;
    const box = grid.clip([add(low, [-margin, -margin, -margin]), add(high, [margin, margin, margin])]);
    if (!box) return [];
    const [from, to] = box.map((cell) => cell.map((value) => value >> 5));
    const chunks: number[] = [];
    for (let z = from[2]; z <= to[2]; z++)
      for (let x = from[0]; x <= to[0]; x++)
        for (let y = from[1]; y <= to[1]; y++) chunks.push(grid.tileAt(x, z) * grid.layers + y);
    return chunks;
  }
}

function sameLight(a: Light, b: Light): boolean {
  return a.rgb === b.rgb && a.cell.every((value, axis) => value === b.cell[axis]);
}

function sameLights(a: readonly Light[], b: readonly Light[]): boolean {
  return a.length === b.length && a.every((light, i) => sameLight(light, b[i]));
}
