/**
 * The sand as it is drawn: a second texel of four floats for each basin, in a world that has any sand. Twins:
 * `shaders/sand-surface.wgsl`, `shaders/mud.wgsl`, `wasm/picture/sand.ts`.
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
import { DIRECTIONS, NONE, TILE_COLUMNS } from '@spillway/shared/world/grid';
import type { BasinLinks } from './basin-links';
import {
  FULL_LOAD,
  FULL_SHARE,
  LEAST_MUD,
  MUD_SECONDS,
  SAND_FLAGS,
  SAND_LAG,
  SAND_MOVING,
  SNAP,
} from './constants';
import { flagsAt, texelOf, type TileUpdate } from './texels';

export class SandSurface {
  texels = new Float32Array(0);
  /** Neighbours read the mud in the texels, so the next is kept apart until all tiles have theirs. */
  nextMud = new Float32Array(0);
  /** The time that an update covers, and the share of mud that outlasts it. */
  seconds = 0;
  fade = 1;
  /** The share of the way to its true depth that drawn sand has still to go after an update. */
  lag = 0;
  /** Holds 1 for each tile whose texels have any sand or mud. */
  private readonly isDrawn: Uint8Array;

  constructor(private readonly water: CpuWater) {
    this.isDrawn = new Uint8Array(water.slots.grid.tileCount);
  }

  /** Starts a tile's update. Returns false if it needs none, because it has no sand or mud and can get none. */
  begin(surface: Float32Array, { tile, ticks, eases, steps }: TileUpdate): boolean {
    if (this.texels.length < surface.length) this.grow(surface.length);
    this.seconds = (steps ?? 0) / TICKS_PER_SECOND;
    this.fade = Math.exp(-this.seconds / MUD_SECONDS);
    this.lag = eases ? SAND_LAG ** ticks : 0;
    return this.isDrawn[tile] === 1 || (steps !== null && this.isBesideDrawn(tile)) || this.holdsSand(tile);
  }

  /**
   * Eases the sand of some of a tile's columns, and returns their flags. Where the sand has moved, the surface's texel
   * moves with it, or that would take the new floor for a reshaped basin.
   */
  ease(surface: Float32Array, tile: number, columns: Int32Array): number {
    const { texels, lag } = this;
    const { slots, firm, sand } = this.water;
    let flags = 0;
    for (const offset of columns) {
      const column = tile * TILE_COLUMNS + offset;
      let basin = column;
      do {
        const at = texelOf(slots, basin) * 4;
        if (sand[basin] === 0 && texels[at] === 0 && texels[at + 1] === 0) continue;
        const floor = floorOf(firm.shape[basin]) / ONE;
        const depth = floorOf(slots.shape[basin]) / ONE - floor;
        const kept = surface[at + 2] - texels[at + 1] === floor;
        if (kept) for (let i = 0; i < 3; i++) surface[at + i] += depth - texels[at + 1];
        const behind = kept ? (texels[at] - depth) * lag : 0;
        const drawn = Math.abs(behind) < SNAP ? depth : depth + behind;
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
    this.nextMud[texel] = Math.max(drifted > LEAST_MUD ? drifted : 0, raised);
  }

  clearMud(basin: number): void {
    this.nextMud[texelOf(this.water.slots, basin)] = 0;
  }

  /** Puts a tile's next mud in its texels. `roofed` lists at least its columns that have roofs. */
  show(tile: number, roofed: Int32Array): void {
    const { texels, nextMud } = this;
    const { slots } = this.water;
    const first = tile * TILE_COLUMNS;
    let isDrawn = false;
    const showTexel = (texel: number): void => {
      texels[texel * 4 + 2] = nextMud[texel];
      isDrawn ||= !this.isBlank(texel);
    };
    for (let column = first; column < first + TILE_COLUMNS; column++) showTexel(column);
    for (const column of roofed) {
      for (let basin = slots.next[first + column]; basin !== END; basin = slots.next[basin])
        showTexel(texelOf(slots, basin));
    }
    this.isDrawn[tile] = Number(isDrawn);
  }

  private isBlank(texel: number): boolean {
    const { texels } = this;
    return texels[texel * 4] === 0 && texels[texel * 4 + 1] === 0 && texels[texel * 4 + 2] === 0;
  }

  private isBesideDrawn(tile: number): boolean {
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const beside = this.water.slots.grid.tileBeside(tile, direction);
      if (beside !== NONE && this.isDrawn[beside] === 1) return true;
    }
    return false;
  }

  private holdsSand(tile: number): boolean {
    const { slots, sand } = this.water;
    const { next } = slots;
    for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
      if (sand[column] !== 0) return true;
      // A new basin under a roof may have the texel of one that held sand in another tile.
      for (let basin = next[column]; basin !== END; basin = next[basin])
        if (sand[basin] !== 0 || !this.isBlank(texelOf(slots, basin))) return true;
    }
    return false;
  }

  private grow(length: number): void {
    const [texels, nextMud] = [new Float32Array(length), new Float32Array(length / 4)];
    texels.set(this.texels);
    nextMud.set(this.nextMud);
    [this.texels, this.nextMud] = [texels, nextMud];
  }
}
