/**
 * The commands that bring, take and shape sand. None writes a voxel. The server works out the sand that each leaves,
 * and sends that with it, as it does for the water brushes.
 */
import { LIMITS } from '../../limits';
import { type Binding, bindingOf, BINDINGS, PACKED, sandDepthOf } from '../../sand/layer';
import { clamp, type Vec3 } from '../../vector';
import { ceilingOf, floorOf } from '../../water/slots';
import { ONE } from '../../water/units';
import { DIRECTIONS } from '../../world/grid';
import type { World } from '../../world/world';
import { type CommandSchemas, type CommandSpec, SAND_COST } from '../command-spec';
import { type BasinDraft, bedOf, type DraftBasin } from '../displacement/basin-draft';
import { extentOf, forEachRun } from '../shapes/footprint';
import { mirroredUpright } from '../shapes/mirror';
import { reachOf } from '../shapes/shapes';
import { discOf, TERRAIN_TOOLS, type TerrainEdit } from './ground';

interface Disc {
  /** A cell over the ground. Each column's basin is the one at its height, so a brush under a bridge stays there. */
  at: Vec3;
  radius: number;
}

/** Pours a smooth heap of sand, or scoops a hollow. */
export interface SandEdit extends Disc {
  tool: 'sand';
  /** The depth at the middle, in voxels. A negative amount scoops, and 0 only changes the binding. */
  amount: number;
  /** What all the sand in the disc becomes. By default it stays as it is, and sand on bare ground is loose. */
  binding?: Binding;
}

/** Does to sand what a terrain tool does to voxels. It leaves bare ground alone. */
export interface ShapeSandEdit extends Disc {
  tool: 'shapeSand';
  how: TerrainEdit['tool'];
  /** How far the middle moves at most, in voxels. */
  amount: number;
  /** The height that `flatten` works toward, in voxels. */
  level: number;
}

/** Fills a disc with packed sand up to a level, in voxels, as an upturned bucket does. */
export interface SandTowerEdit extends Disc {
  tool: 'sandTower';
  level: number;
}

export type SandCommand = SandEdit | ShapeSandEdit | SandTowerEdit;

/** A tool takes ground with less sand on it than this, in 1/65536 voxel, for bare. */
const MIN_SHAPED_DEPTH = ONE / 8;
/** How many times one dab of `smooth` evens out each pair of neighbours. */
const SMOOTHING_PASSES = 6;
const LEVELS = [0, 2 * LIMITS.maxSize[1]] as const;

/** A basin under a brush, and the falloff there: 1 in the middle, and smoothly down to 0 just past the rim. */
type BrushBasin = [basin: DraftBasin, weight: number];

const COMMON = {
  right: 'edit',
  bounds: discOf,
  cost: ({ grid }: World, disc: Disc) => extentOf(grid, discOf(disc)).columns * SAND_COST,
  mirror: mirroredUpright,
} as const;

function discSchema(s: CommandSchemas) {
  return { at: s.cell, radius: s.numberIn([0, LIMITS.terrainRadius]) };
}

/** Heights travel, and are applied, in 1/65536 voxel. */
function fixed(voxels: number): number {
  return Math.round(voxels * ONE) + 0;
}

export function sand(code: number): CommandSpec<SandEdit> {
  return {
    ...COMMON,
    schema: (s) => ({
      ...discSchema(s),
      amount: s.numberIn([-LIMITS.terrainAmount, LIMITS.terrainAmount]),
      binding: s.oneOf(BINDINGS).optional(),
    }),
    apply: {
      moveSand(draft, edit) {
        const binding = edit.binding && BINDINGS.indexOf(edit.binding);
        for (const [basin, weight] of basinsUnder(draft, edit))
          deepen(draft, basin, fixed(edit.amount) * weight, binding);
      },
    },
    wire: {
      codes: [code],
      pack: ({ at, radius, amount, binding }) => [
        code,
        ...at,
        reachOf(radius),
        fixed(amount),
        ...(binding ? [BINDINGS.indexOf(binding)] : []),
      ],
      unpack: (_, [x, y, z, reach, amount, ...binding]) => ({
        tool: 'sand',
        at: [x, y, z],
        radius: Math.sqrt(reach),
        amount: amount / ONE,
        ...(binding.length > 0 && { binding: BINDINGS[binding[0]] }),
      }),
    },
  };
}

export function shapeSand(code: number): CommandSpec<ShapeSandEdit> {
  return {
    ...COMMON,
    schema: (s) => ({
      ...discSchema(s),
      how: s.oneOf(TERRAIN_TOOLS),
      amount: s.numberIn([0, LIMITS.terrainAmount]),
      level: s.numberIn(LEVELS),
    }),
    apply: {
      moveSand(draft, edit) {
        const brush = basinsUnder(draft, edit).map(([basin, weight]): BrushBasin => [
          basin,
          basin.sand === 0 ? 0 : weight,
        ]);
        const amount = fixed(edit.amount);
        if (edit.how === 'smooth') return smooth(draft, brush, amount);
        for (const [basin, weight] of brush) {
          const toLevel = (fixed(edit.level) - bedOf(basin)) * Math.min(1, 2 * weight);
          const wanted = { raise: Infinity, lower: -Infinity, flatten: toLevel }[edit.how];
          deepen(draft, basin, clamp(wanted, -amount * weight, amount * weight));
        }
      },
    },
    wire: {
      codes: [code],
      pack: ({ at, radius, how, amount, level }) => [
        code,
        ...at,
        reachOf(radius),
        TERRAIN_TOOLS.indexOf(how),
        fixed(amount),
        fixed(level),
      ],
      unpack: (_, [x, y, z, reach, how, amount, level]) => ({
        tool: 'shapeSand',
        at: [x, y, z],
        radius: Math.sqrt(reach),
        how: TERRAIN_TOOLS[how],
        amount: amount / ONE,
        level: level / ONE,
      }),
    },
  };
}

export function sandTower(code: number): CommandSpec<SandTowerEdit> {
  return {
    ...COMMON,
    schema: (s) => ({ ...discSchema(s), level: s.numberIn(LEVELS) }),
    apply: {
      moveSand(draft, edit) {
        for (const [basin] of basinsUnder(draft, edit))
          deepen(draft, basin, Math.max(0, fixed(edit.level) - bedOf(basin)), PACKED);
      },
    },
    wire: {
      codes: [code],
      pack: ({ at, radius, level }) => [code, ...at, reachOf(radius), fixed(level)],
      unpack: (_, [x, y, z, reach, level]) => ({
        tool: 'sandTower',
        at: [x, y, z],
        radius: Math.sqrt(reach),
        level: level / ONE,
      }),
    },
  };
}

/** The ground at a cell: the height of its bed in voxels, and whether a tool should take it for sand. */
export function groundAt(draft: BasinDraft, [x, y, z]: Vec3): { level: number; isSand: boolean } {
  if (!draft.grid.contains(x, 0, z)) return { level: y, isSand: false };
  const basin = draft.basinOver(draft.grid.columnAt(x, z), y);
  return { level: bedOf(basin) / ONE, isSand: sandDepthOf(basin.sand) >= MIN_SHAPED_DEPTH };
}

function deepen(draft: BasinDraft, basin: DraftBasin, change: number, binding = bindingOf(basin.sand)): void {
  draft.setSand(basin, sandDepthOf(basin.sand) + Math.round(change), binding);
}

function basinsUnder(draft: BasinDraft, disc: Disc): BrushBasin[] {
  const { grid } = draft;
  const [middleX, layer, middleZ] = disc.at;
  const middle =
    grid.contains(middleX, 0, middleZ) && draft.basinOver(grid.columnAt(middleX, middleZ), layer);
  const roof = middle ? ceilingOf(middle.span) : Infinity;
  const rim = Math.sqrt(reachOf(disc.radius)) + 1;
  const brush: BrushBasin[] = [];
  forEachRun(grid, discOf(disc), (column, _from, _to, x, z) => {
    const basin = draft.basinOver(column, layer);
    const inward = 1 - ((x - middleX) * (x - middleX) + (z - middleZ) * (z - middleZ)) / (rim * rim);
    // Where a pier carries the roof over the brush, the first basin up is on top of that roof.
    if (floorOf(basin.span) < roof) brush.push([basin, inward * inward]);
  });
  return brush;
}

/** Moves sand from each basin to its lower neighbours, within what each has and holds. So it brings and takes none. */
function smooth(draft: BasinDraft, brush: readonly BrushBasin[], amount: number): void {
  const indexOf = new Map(brush.map(([{ column }], i) => [column, i]));
  const pairs: [from: number, to: number, weight: number][] = [];
  brush.forEach(([{ column }, weight], from) => {
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const to = indexOf.get(draft.grid.beside(column, direction));
      if (to !== undefined) pairs.push([from, to, Math.min(weight, brush[to][1])]);
    }
  });
  const [beds, depths, rooms] = [
    bedOf,
    ({ sand }: DraftBasin) => sandDepthOf(sand),
    (basin: DraftBasin) => draft.roomIn(basin),
  ].map((read) => brush.map(([basin]) => read(basin)));
  const changes = new Int32Array(brush.length);
  for (let pass = 0; pass < SMOOTHING_PASSES; pass++) {
    const soFar = changes.slice();
    for (const [from, to, weight] of pairs) {
      const drop = beds[from] + soFar[from] - beds[to] - soFar[to];
      if (drop <= 0) continue;
      const wanted = weight * Math.min(drop / (DIRECTIONS + 1), amount / SMOOTHING_PASSES);
      const most = Math.min(depths[from] + soFar[from], rooms[to] - soFar[to]) / DIRECTIONS;
      const moved = Math.floor(Math.min(wanted, most));
      changes[from] -= moved;
      changes[to] += moved;
    }
  }
  brush.forEach(([basin], i) => deepen(draft, basin, changes[i]));
}
