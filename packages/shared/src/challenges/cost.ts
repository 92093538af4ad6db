/**
 * Prices a building. Its cost is the difference between the world and the challenge's start, whatever commands led
 * there, so an undo refunds and no tool is cheaper than another.
 */
import type { BasinDraft } from '../edits/displacement/basin-draft';
import { forEachRun } from '../edits/shapes/footprint';
import { withoutGates } from '../fixtures/fitted-gates';
import { type Fixture, type Fixtures, fixturesOf, specOf } from '../fixtures/fixture';
import { wallOf } from '../fixtures/gate';
import { Refusal } from '../refusal';
import { bindingOf, BINDINGS, sandDepthOf } from '../sand/layer';
import { type Box, sizeOfBox } from '../vector';
import { AIR, type Chunk, columnOffset, sameChunk } from '../voxels/chunk';
import { sameBed } from '../voxels/fine-bed';
import { GROUND_KINDS, STRENGTHS } from '../voxels/ground-kinds';
import type { Palette } from '../voxels/palette';
import { Draft, fineBedIn, voxelIn, type VoxelSource } from '../voxels/voxels';
import { floorOf } from '../water/slots';
import { ONE } from '../water/units';
import { TILE } from '../world/grid';
import type { Simulation } from '../world/world';
import { boxOf, protectedBoxes } from './allowed';
import { type ChallengeRules, type Work, WORKS } from './challenge';

/** A world as players have made it, or as a command is about to leave it. */
export interface Building {
  voxels: VoxelSource;
  palette: Palette;
  fixtures: Fixtures;
  basins: BasinDraft;
}

/** How much of each kind of work was done, in 1/65536. The amounts are whole, so their sum has no order. */
export type Amounts = Record<Work, number>;

type Count = (work: Work, amount: number, fromLayer: number, toLayer?: number) => void;

const PROTECTED = 'That ground is protected in this challenge.';

const NOT_ALLOWED: Record<Work, string> = {
  build: 'This challenge does not allow building with voxels.',
  dig: 'This challenge does not allow digging. You can remove only what was built.',
  sand: 'This challenge does not allow adding sand.',
  scoop: 'This challenge does not allow scooping its sand away.',
  packed: 'This challenge does not allow packed sand.',
  grass: 'This challenge does not allow planting grass.',
};

function overlap([lowA, highA]: Box, [lowB, highB]: Box): boolean {
  return [0, 1, 2].every((axis) => lowA[axis] <= highB[axis] && lowB[axis] <= highA[axis]);
}

/** A gate gets a `voxel` when a page first touches it, which changes nothing about it. */
function isSameFixture(a: Fixture, b: Fixture): boolean {
  return JSON.stringify({ ...a, voxel: undefined }) === JSON.stringify({ ...b, voxel: undefined });
}

function forEachPlainWall(
  { grid }: VoxelSource,
  fixtures: Fixtures,
  tile: number,
  visit: (column: number, from: number, to: number) => void,
): void {
  for (const [, gate] of fixturesOf(fixtures, 'gate')) {
    const box = gate.voxel === undefined && wallOf(gate);
    if (box) forEachRun(grid, { box }, visit, [tile]);
  }
}

/** The voxels with air where any gate stands in a tile, as a gate is paid for whole. */
function landOf({ voxels, fixtures }: Pick<Building, 'voxels' | 'fixtures'>, tile: number): VoxelSource {
  const land = new Draft(withoutGates(voxels, fixtures));
  forEachPlainWall(voxels, fixtures, tile, (column, from, to) => land.fill(column, from, to, AIR));
  return land;
}

/** Compares buildings with a start. Each method throws a Refusal for a difference that the rules forbid. */
export class Pricer {
  private readonly protectedBoxes: Box[];

  constructor(
    private readonly rules: ChallengeRules,
    private readonly start: Simulation,
  ) {
    this.protectedBoxes = protectedBoxes(rules, start.fixtures.values());
  }

  /** The cost of a building, rounded up, from the amounts of all its tiles. */
  total(tiles: readonly Amounts[], fixtures: Fixtures): number {
    let cost = this.costOfFixtures(fixtures);
    for (const work of WORKS)
      cost += (tiles.reduce((sum, amounts) => sum + amounts[work], 0) / ONE) * (this.rules.prices[work] ?? 0);
    return Math.ceil(cost);
  }

  /** The land is measured without the walls of plain gates, so a hole in one would otherwise go unseen. */
  private checkGateWalls({ voxels, palette, fixtures }: Building, tile: number): void {
    forEachPlainWall(voxels, fixtures, tile, (column, from, to) => {
      for (let y = from; y < to; y++) {
        const voxel = voxelIn(voxels, column, y);
        if (voxel !== voxelIn(this.start.voxels, column, y) && (voxel === AIR || palette.kindOf(voxel) !== 0))
          throw new Refusal('In a challenge, nothing can be dug or built inside a gate.');
      }
    });
  }

  measureTile(building: Building, tile: number): Amounts {
    this.checkGateWalls(building, tile);
    const [startLand, land] = [landOf(this.start, tile), landOf(building, tile)];
    const { grid } = this.start;
    const amounts: Amounts = { build: 0, dig: 0, sand: 0, scoop: 0, packed: 0, grass: 0 };
    const chunks = Array.from({ length: grid.layers }, (_, layer) => tile * grid.layers + layer)
      .map((index) => [startLand.chunk(index), land.chunk(index)])
      .filter(([before, after]) => !sameChunk(before, after));
    const hasNewBed = !sameBed(startLand.bed(tile), land.bed(tile));

    for (const column of grid.columnsOf(tile)) {
      const [x, z] = [grid.xOf(column), grid.zOf(column)];
      const count: Count = (work, amount, from, to = from) => {
        const cells: Box = [
          [x, from, z],
          [x, to, z],
        ];
        if (this.protectedBoxes.some((box) => overlap(box, cells))) throw new Refusal(PROTECTED);
        if (amount > 0 && this.rules.prices[work] === undefined) throw new Refusal(NOT_ALLOWED[work]);
        amounts[work] += amount;
      };
      const isChanged =
        chunks.some(([before, after]) => differInColumn(before, after, column)) ||
        (hasNewBed && fineBedIn(startLand, column) !== fineBedIn(land, column));
      if (isChanged) this.measureLand(startLand, land, building.palette, column, count);
      this.measureSand(building.basins, column, count);
    }
    return amounts;
  }

  private measureLand(
    startLand: VoxelSource,
    land: VoxelSource,
    palette: Palette,
    column: number,
    count: Count,
  ): void {
    const { start } = this;
    const [startBed, bed] = [fineBedIn(startLand, column), fineBedIn(land, column)];
    const fillOf = (voxel: number, height: number, y: number): number =>
      voxel !== AIR ? ONE : Math.floor(height) === y ? (height - y) * ONE : 0;
    const top = start.grid.size[1] - 1;
    for (let y = 0; y <= top; y++) {
      const [before, after] = [voxelIn(startLand, column, y), voxelIn(land, column, y)];
      const gained = fillOf(after, bed, y) - fillOf(before, startBed, y);
      if (gained !== 0) count(gained > 0 ? 'build' : 'dig', Math.abs(gained), y);
      else if (before !== after) {
        // Ground that a wall overlaps is free, unless the water could tell: by its friction, or by breaking it.
        const [was, is] = [GROUND_KINDS[start.palette.kindOf(before)], GROUND_KINDS[palette.kindOf(after)]];
        const isFloor = y === top || voxelIn(land, column, y + 1) === AIR;
        count('build', was !== is && (isFloor || STRENGTHS[was] !== STRENGTHS[is]) ? ONE : 0, y);
      }
    }
  }

  private measureSand(draft: BasinDraft, column: number, count: Count): void {
    const { basins, water } = this.start;
    const now = draft.basinsOf(column);
    if (!water.hasSand && now.every(({ sand }) => sand === 0)) return;
    const before = basins.chain(column).map((slot) => ({ span: basins.shape[slot], sand: water.sand[slot] }));
    const [was, is] = [before, now].map((each) => each.filter(({ sand }) => sand !== 0));
    if (was.length + is.length === 0) return;
    const surfaces = [...was, ...is].map(({ span, sand }) => floorOf(span) + sandDepthOf(sand));
    // The sand that came or went lies between the old surface and the new, or down to the floor if one is missing.
    if (was.length === 0 || is.length === 0) surfaces.push(floorOf([...was, ...is][0].span));
    const [from, to] = [Math.min(...surfaces), Math.max(...surfaces)].map((y) => Math.floor(y / ONE));
    const [depthBefore, depth] = [was, is].map((each) =>
      each.reduce((sum, { sand }) => sum + sandDepthOf(sand), 0),
    );
    if (depth !== depthBefore)
      count(depth > depthBefore ? 'sand' : 'scoop', Math.abs(depth - depthBefore), from, to);
    for (const binding of new Set(is.map(({ sand }) => bindingOf(sand)))) {
      if (was.some(({ sand }) => bindingOf(sand) === binding)) continue;
      const name = BINDINGS[binding];
      if (name !== 'loose') count(name, ONE, from, to);
      else if (was.length > 0) count('scoop', ONE, from, to);
    }
  }

  private costOfFixtures(fixtures: Fixtures): number {
    const { prices, adjustable = [] } = this.rules;
    for (const [id, given] of this.start.fixtures) {
      const now = fixtures.get(id);
      const isKept =
        now?.kind === given.kind &&
        (adjustable.includes(id) ? String(boxOf(now)) === String(boxOf(given)) : isSameFixture(now, given));
      if (!isKept) throw new Refusal(`"${id}" is part of the challenge, so it has to stay as it is.`);
    }
    const costs = [...fixtures]
      .filter(([id]) => !this.start.fixtures.has(id))
      .map(([, fixture]) => {
        const price = prices.fixtures?.[fixture.kind];
        if (price === undefined) throw new Refusal(`This challenge does not allow a ${fixture.kind}.`);
        if (fixture.kind === 'gauge') return price;
        const boxes =
          fixture.kind === 'gate'
            ? [fixture.box]
            : specOf(fixture)
                .cells(fixture)
                .map((cell): Box => [cell, cell]);
        if (boxes.some((box) => this.protectedBoxes.some((other) => overlap(box, other))))
          throw new Refusal(PROTECTED);
        if (fixture.kind !== 'gate') return price;
        return price + (prices.build ?? 1) * sizeOfBox(fixture.box).reduce((a, b) => a * b);
      });
    // Prices may have fractions, so they are added in one order.
    return costs.sort((a, b) => a - b).reduce((a, b) => a + b, 0);
  }
}

function differInColumn(a: Chunk, b: Chunk, column: number): boolean {
  for (let i = columnOffset(column), end = i + TILE; i < end; i++)
    if ((typeof a === 'number' ? a : a[i]) !== (typeof b === 'number' ? b : b[i])) return true;
  return false;
}
