/**
 * The sand as it is drawn: a second texel of four floats for each basin, in a world that has any sand. Twins:
 * `shaders/sand-surface.wgsl`, `shaders/mud.wgsl`.
 *
 *     x  the sand's depth, eased toward the true one      z  the mud in the water, from 0 to 1
 *     y  the sand's true depth                            w  its binding
 *
 * The surface's texel has the true bed as its floor. So the firm floor is y under that, and all is drawn x − y higher.
 */
import { bindingOf, sandDepthOf } from '@spillway/shared/sand/layer';
import { loadOf } from '@spillway/shared/sand/step/transport';
import type { CpuWater } from '@spillway/shared/water/cpu-water';
import { VELOCITY_UNIT } from '@spillway/shared/water/current';
import { END, floorOf } from '@spillway/shared/water/slots';
import { ONE, TICKS_PER_SECOND } from '@spillway/shared/water/units';
import { TILE_COLUMNS } from '@spillway/shared/world/grid';
import type { BasinLinks } from './basin-links';
import { flagsAt, SAND_FLAGS, SAND_MOVING, texelOf, type TileUpdate } from './texels';

export const SAND_SURFACE_CONSTANTS = {
  /** The share of the way to its true depth that drawn sand has still to go after a tick. It moves at every fourth. */
  SAND_LAG: 0.68,
  /** Mud falls to 1/e in this time. */
  MUD_SECONDS: 6,
  /** Water is as muddy as it gets when its moving layer of sand is this thick, plus this share of its depth. */
  FULL_LOAD: 0.09,
  FULL_SHARE: 0.12,
};
const { SAND_LAG, MUD_SECONDS, FULL_LOAD, FULL_SHARE } = SAND_SURFACE_CONSTANTS;

export class SandSurface {
  texels = new Float32Array(0);
  /** Neighbours read the mud in the texels, so the next is kept apart until all tiles have theirs. */
  private nextMud = new Float32Array(0);
  private seconds = 0;
  private fade = 1;

  constructor(private readonly water: CpuWater) {}

  /**
   * Starts a tile's update, and returns its flags for sand. Where the sand has moved, the surface's texel moves with it,
   * or that would take the new floor for a reshaped basin.
   */
  begin(surface: Float32Array, { tile, ticks, eases, steps }: TileUpdate): number {
    if (this.texels.length < surface.length) this.grow(surface.length);
    this.seconds = (steps ?? 0) / TICKS_PER_SECOND;
    this.fade = Math.exp(-this.seconds / MUD_SECONDS);
    const { texels } = this;
    const { slots, firm, sand } = this.water;
    const lag = eases ? SAND_LAG ** ticks : 0;
    let flags = 0;
    for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
      let basin = column;
      do {
        const at = texelOf(slots, basin) * 4;
        if (sand[basin] === 0 && texels[at] === 0 && texels[at + 1] === 0) continue;
        const floor = floorOf(firm.shape[basin]) / ONE;
        const depth = floorOf(slots.shape[basin]) / ONE - floor;
        const kept = surface[at + 2] - texels[at + 1] === floor;
        if (kept) for (let i = 0; i < 3; i++) surface[at + i] += depth - texels[at + 1];
        const behind = kept ? (texels[at] - depth) * lag : 0;
        const drawn = Math.abs(behind) < 1 / 1024 ? depth : depth + behind;
        if (drawn !== texels[at]) flags |= SAND_MOVING;
        if (drawn > 0) flags |= flagsAt(column) << SAND_FLAGS;
        texels[at] = drawn;
        texels[at + 1] = depth;
        // Sand that is easing away keeps its colour.
        if (depth > 0) texels[at + 3] = bindingOf(sand[basin]);
      } while ((basin = slots.next[basin]) !== END);
    }
    return flags;
  }

  /** Works out the next mud of a wet basin, whose links have been gathered. `depth` is in 1/65536 voxel. */
  updateMud(basin: number, depth: number, { count, inward, others, carried }: BasinLinks): void {
    const { texels, seconds } = this;
    const { slots, sand, sandCoefficients } = this.water;
    let inflow = 0;
    let brought = 0;
    let squares = 0;
    for (let i = 0; i < count; i++) {
      // The velocity is spread over the basin's depth, so that a brook is lost in a lake.
      const velocity = (inward[i] * VELOCITY_UNIT * carried[i]) / depth;
      if (velocity < 0) squares += velocity * velocity;
      else {
        inflow += velocity;
        brought += velocity * texels[texelOf(slots, others[i]) * 4 + 2];
      }
    }
    const texel = texelOf(slots, basin);
    const own = texels[texel * 4 + 2];
    const rate = inflow * seconds > 1 ? 1 / inflow : seconds;
    const drifted = (own + rate * (brought - inflow * own)) * this.fade;
    const speed = Math.round((Math.sqrt(squares) * ONE) / TICKS_PER_SECOND);
    const critical = sandCoefficients.strengths[bindingOf(sand[basin])][2];
    const load = Math.min(
      loadOf(speed, depth, critical, sandCoefficients.carrying),
      sandDepthOf(sand[basin]),
    );
    const raised = Math.min(1, load / (FULL_LOAD * ONE + FULL_SHARE * depth));
    this.nextMud[texel] = Math.max(drifted > 1e-6 ? drifted : 0, raised);
  }

  clearMud(basin: number): void {
    this.nextMud[texelOf(this.water.slots, basin)] = 0;
  }

  /** Puts a tile's next mud in its texels. */
  show(tile: number): void {
    const { texels, nextMud } = this;
    const { slots } = this.water;
    for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
      let basin = column;
      do texels[texelOf(slots, basin) * 4 + 2] = nextMud[texelOf(slots, basin)];
      while ((basin = slots.next[basin]) !== END);
    }
  }

  private grow(length: number): void {
    const [texels, nextMud] = [new Float32Array(length), new Float32Array(length / 4)];
    texels.set(this.texels);
    nextMud.set(this.nextMud);
    [this.texels, this.nextMud] = [texels, nextMud];
  }
}
