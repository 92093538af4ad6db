import { applyCommand } from '../edits/apply';
import { type Command, sculpt } from '../edits/command';
import type { Shape } from '../edits/shapes/shapes';
import { type Fixture, specOf } from '../fixtures/fixture';
import { bedSpan, LOOSE, sandWord } from '../sand/layer';
import type { Vec3 } from '../vector';
import { AIR } from '../voxels/chunk';
import { roundToBed } from '../voxels/fine-bed';
import type { GroundKind } from '../voxels/ground-kinds';
import { entryOf, type Material, rgbFromHex } from '../voxels/palette';
import { Draft } from '../voxels/voxels';
import { Levels } from '../water/levels';
import type { Settings } from '../water/settings';
import { ceilingOf, floorOf } from '../water/slots';
import { roomIn } from '../water/sources';
import { FLOOR_STEPS, ONE } from '../water/units';
import { CUBE } from '../world/cube-map';
import { FLAT } from '../world/faces';
import type { Globe } from '../world/globe';
import { type Grid, TILE_COLUMNS } from '../world/grid';
import type { WorldSpec } from '../world/spec';
import { createSimulation } from '../world/simulation';
import { noteStartBed } from '../world/start-bed';
import type { Simulation } from '../world/world';

/** A column's ground as bands from the bottom up: the height that each reaches, and its colour. */
export type Strata = readonly (readonly [top: number, color: string])[];

export type Column = readonly [x: number, z: number];

/** What trees and houses are built with, in a world or in a model. */
export type VoxelBuilder = Pick<WorldBuilder, 'useKind' | 'add' | 'fillRun' | 'fillBlock'>;

function hasFraction(height: number): boolean {
  return height % 1 > 0;
}

/** Whether a whole height is close to a fine one beside it, or lies between two. Past the world's rim a height is NaN. */
function isOnFineSlope(before: number, height: number, after: number): boolean {
  const fine = [before, after].filter(hasFraction);
  if (fine.some((other) => Math.abs(other - height) < 1)) return true;
  return fine.length === 2 && (before - height) * (after - height) < 0;
}

/** Builds a new world. A generator lays ground, carves and builds, and then lets the water in. */
export class WorldBuilder {
  readonly size: Vec3;
  readonly grid: Grid;
  private readonly world: Simulation;
  private readonly draft: Draft;
  private readonly commands: Command[] = [];
  private readonly voxelByColor = new Map<string, number>();
  private readonly kindByColor = new Map<string, GroundKind>();
  private sandAt: (x: number, z: number, room: number) => number = () => 0;

  constructor(spec: Omit<WorldSpec, 'faces'>) {
    this.size = spec.size;
    this.world = createSimulation({ ...spec, faces: spec.planet ? CUBE : FLAT });
    this.grid = this.world.grid;
    this.draft = new Draft(this.world.voxels);
  }

  get globe(): Globe {
    if (!this.grid.globe) throw new Error('A flat world has no globe.');
    return this.grid.globe;
  }

  /** Returns the unit ray through a column of a planet. */
  rayAt(x: number, z: number): Vec3 {
    return this.globe.rayOf(this.grid.columnAt(x, z));
  }

  /** Gives a kind to all that is built in some colours from now on. A flood breaks `wood` and `leaves`. */
  useKind(kind: GroundKind, ...colors: string[]): void {
    for (const color of colors) {
      this.kindByColor.set(color, kind);
      this.voxelByColor.delete(color);
    }
  }

  layGround(strataAt: (x: number, z: number) => Strata): void {
    const { grid, voxels } = this.world;
    for (let tile = 0; tile < grid.tileCount; tile++) {
      for (const column of grid.columnsOf(tile)) {
        let from = 0;
        for (const [top, color] of strataAt(grid.xOf(column), grid.zOf(column))) {
          const to = Math.min(Math.floor(top), this.size[1]);
          if (to <= from) continue;
          this.draft.fill(column, from, to, this.voxelFor(color));
          from = to;
        }
      }
      // Each tile is committed at once, so that its solid chunks collapse before the next ones take memory.
      voxels.commit(this.draft);
    }
  }

  /**
   * Gives the ground of a flat world its fine bed. `heightAt` is in voxels; lay voxels up to its `roundToBed` too.
   * Ground of a whole height stays voxels unless it is part of a fine slope, so walls and weirs keep their edges.
   * With `everywhere`, such ground gets a bed too.
   */
  layFineBed(heightAt: (x: number, z: number) => number, { everywhere = false } = {}): void {
    const { grid, voxels } = this.world;
    const fineAt = (x: number, z: number): number =>
      grid.contains(x, 0, z) ? roundToBed(heightAt(x, z)) : NaN;
    for (let tile = 0; tile < grid.tileCount; tile++) {
      const bed = new Int32Array(TILE_COLUMNS);
      for (const column of grid.columnsOf(tile)) {
        const [x, z] = [grid.xOf(column), grid.zOf(column)];
        const height = fineAt(x, z);
        const isFine =
          everywhere ||
          hasFraction(height) ||
          isOnFineSlope(fineAt(x - 1, z), height, fineAt(x + 1, z)) ||
          isOnFineSlope(fineAt(x, z - 1), height, fineAt(x, z + 1));
        if (isFine) bed[column % TILE_COLUMNS] = height * FLOOR_STEPS;
      }
      voxels.replaceBed(tile, bed);
    }
  }

  /** Lays sand on the sky basins when the world is finished, up to its top. `depthAt` is in voxels. */
  laySand(
    depthAt: (x: number, z: number) => number,
    bindingAt: (x: number, z: number) => number = () => LOOSE,
  ): void {
    this.sandAt = (x, z, room) => sandWord(Math.min(Math.round(depthAt(x, z) * ONE), room), bindingAt(x, z));
  }

  /** Fills part of a column, or with no colour empties it. What is outside the world is left out. */
  fillRun(x: number, z: number, from: number, to: number, color?: string): void {
    const { grid } = this.world;
    if (!grid.contains(x, 0, z)) return;
    const value = color ? this.voxelFor(color) : AIR;
    this.draft.fill(grid.columnAt(x, z), Math.max(from, 0), Math.min(to, this.size[1]), value);
  }

  /** Does what `fillRun` does, for all the columns from one corner to the other. */
  fillBlock([west, north]: Column, [east, south]: Column, from: number, to: number, color?: string): void {
    for (let z = north; z <= south; z++)
      for (let x = west; x <= east; x++) this.fillRun(x, z, from, to, color);
  }

  add(shape: Shape, color: string, material?: Material): void {
    sculpt(this.draft, this.world.palette, {
      tool: 'add',
      shape,
      color,
      material,
      kind: this.kindByColor.get(color),
    });
  }

  remove(shape: Shape): void {
    sculpt(this.draft, this.world.palette, { tool: 'remove', shape });
  }

  /**
   * Places a fixture, after the ground and before the water. One that is outside the world is left out, and false is
   * returned.
   */
  place(id: string, fixture: Fixture): boolean {
    const fits = specOf(fixture)
      .cells(fixture)
      .every((cell) => this.world.grid.contains(...cell));
    if (fits) this.commands.push({ tool: 'place', id, fixture });
    return fits;
  }

  configure(settings: Partial<Settings>): void {
    this.commands.push({ tool: 'configure', settings });
  }

  /**
   * Fills each basin with water up to the height that `waterLevelAt` gives for its column and bed, in voxels, and
   * returns the finished world.
   */
  finish(waterLevelAt: (x: number, z: number, floor: number) => number = () => 0): Simulation {
    const { world } = this;
    const { grid, basins } = world;
    world.voxels.commit(this.draft);
    const tiles = Array.from({ length: grid.tileCount }, (_, tile) => grid.columnsOf(tile));
    for (const columns of tiles) world.reshape(columns);
    for (const command of this.commands) applyCommand(world, command);
    for (const columns of tiles) {
      const levels = new Levels();
      for (const column of columns) {
        for (const basin of basins.chain(column)) {
          const [x, z, firm] = [grid.xOf(column), grid.zOf(column), basins.shape[basin]];
          const sand = basin === column ? this.sandAt(x, z, roomIn(firm, this.size[1] * ONE)) : 0;
          const bed = floorOf(bedSpan(firm, sand));
          const level = Math.max(bed, Math.round(waterLevelAt(x, z, bed / ONE) * ONE));
          if (basin === column) world.startLevels[column] = level;
          if (level > bed || sand !== 0)
            levels.set(column, floorOf(firm), Math.min(level, ceilingOf(firm)) - bed, sand);
        }
      }
      world.settle({ levels, gained: 0 });
      noteStartBed(world, columns);
    }
    world.ledger.start = world.water.volume();
    world.sandLedger.start = world.water.sandVolume();
    return world;
  }

  /** The voxel value of a colour, which joins the palette if it is new. */
  voxelFor(color: string): number {
    let voxel = this.voxelByColor.get(color);
    if (voxel === undefined)
      this.voxelByColor.set(
        color,
        (voxel = this.world.palette.voxelFor(
          entryOf(rgbFromHex(color), 'matte', this.kindByColor.get(color)),
        )),
      );
    return voxel;
  }
}
