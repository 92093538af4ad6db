/**
 * Builds a channel, a wall, a pipe or an aqueduct along a line of points. All but the wall have a bore, which is the
 * air that carries the water. Each column of the bore is first wrapped in voxels, and then the whole bore is dug out.
 * So it cannot leak, whatever its bends and slopes.
 */
import { LIMITS } from '../../limits';
import { formatCount, Refusal } from '../../refusal';
import { bindingOf, sandDepthOf } from '../../sand/layer';
import { clamp, type Vec3 } from '../../vector';
import { AIR } from '../../voxels/chunk';
import { groundKindOf, type Palette } from '../../voxels/palette';
import type { VoxelWriter } from '../../voxels/voxel-writer';
import { voxelIn } from '../../voxels/voxels';
import { floorOf } from '../../water/slots';
import { ONE } from '../../water/units';
import type { Grid } from '../../world/grid';
import { COLUMN_COST, type CommandSpec } from '../command-spec';
import type { BasinDraft } from '../displacement/basin-draft';
import { layersOf, type Leg, legsOf, lengthOf, type Station, stationAt, stationsOf } from '../shapes/route';
import { enclose } from '../shapes/shapes';
import { entryFor, type Paint } from './paint';

export const PATH_FORMS = ['channel', 'wall', 'pipe', 'aqueduct'] as const;

/** A channel, a wall, a pipe or an aqueduct. Its height changes evenly from each point to the next. */
export interface PathEdit extends Paint {
  tool: 'path';
  form: (typeof PATH_FORMS)[number];
  /** The lowest cells that the water runs in, or those that a wall's height is measured from. */
  points: readonly Vec3[];
  /** The width of the water, or the thickness of a wall, in columns. */
  width: number;
  /** The height of the banks, of a pipe's inside, or of a wall, in layers. */
  height: number;
  /** Which ends are walled off. By default both are open. */
  capped?: 'start' | 'end' | 'both';
}

/** The cells `low` up to but not including `high` of a column. */
interface Run extends Station {
  low: number;
  high: number;
}

/** The distance from one pier of an aqueduct to the next that each leg comes nearest to, in columns. */
const BAY = 11;
const PIER = 2;
/** The layers between the top of an arch and the water. */
const DECK = 2;

export const path: CommandSpec<PathEdit> = {
  schema: (s) => ({
    form: s.oneOf(PATH_FORMS),
    points: s
      .listOf(s.cell, LIMITS.path.points)
      .refine((points) => points.length >= 2, 'expected at least two points'),
    width: s.integerIn([1, LIMITS.path.width]),
    height: s.integerIn([1, LIMITS.path.height]),
    capped: s.oneOf(['start', 'end', 'both']).optional(),
    color: s.color,
    material: s.material,
    kind: s.groundKind,
  }),
  right: 'edit',
  bounds({ points, width, height }) {
    const [low, high] = enclose(points, (width >> 1) + 1);
    return {
      box: [
        [low[0], 0, low[2]],
        [high[0], high[1] + height, high[2]],
      ],
    };
  },
  cost: ({ grid }, { points, width }) =>
    Math.ceil(Math.min(lengthOf(points), LIMITS.path.length) + points.length * (width + 2)) *
    (width + 2) *
    Math.max(grid.size[1], COLUMN_COST),
  apply: { sculpt: buildPath, entries: (edit) => [entryFor(edit)], moveSand: scoopBore },
  wire: 'map',
  mirror(edit, axis, size) {
    if (axis === 1) return null;
    const last = size[axis] - (edit.width % 2 === 0 ? 2 : 1);
    if (edit.points.every((point) => 2 * point[axis] === last)) return null;
    const points = edit.points.map(([x, y, z]): Vec3 => (axis === 0 ? [last - x, y, z] : [x, y, last - z]));
    return { ...edit, points };
  },
};

/** Why a world cannot take a path, or null if it can. */
export function whyNoPath(grid: Grid, points: readonly Vec3[]): string | null {
  if (grid.globe) return 'A path needs a flat world. On a planet, dig or build with the line shape.';
  const length = Math.ceil(lengthOf(points));
  return length <= LIMITS.path.length
    ? null
    : `That path is ${formatCount(length)} columns long; the limit is ${LIMITS.path.length}. Build it in parts.`;
}

function buildPath(writer: VoxelWriter, palette: Palette, edit: PathEdit): void {
  const { grid } = writer.draft;
  const objection = whyNoPath(grid, edit.points);
  if (objection) throw new Refusal(objection);
  const mason = new Mason(writer, palette, palette.voxelFor(entryFor(edit)));
  const legs = legsOf(edit.points);
  if (edit.form === 'wall') {
    for (const leg of legs) for (const run of runsOf(leg, edit)) mason.buildOnGround(run);
    return;
  }
  const bores = boresOf(edit);
  for (const bore of bores) {
    for (const run of shellOf(bore, edit)) {
      const underside = edit.form === 'aqueduct' ? archAt(bore.leg, run.along) : 0;
      if (edit.form === 'pipe') mason.build(run);
      else mason.buildOnGround(run, underside);
    }
  }
  for (const { runs } of bores) for (const run of runs) mason.dig(run, edit.form !== 'pipe');
}

/** Each run reaches as high as its neighbours' do, so that a step in the floor never narrows a pipe. */
function runsOf(leg: Leg, { width, height }: PathEdit): Run[] {
  return stationsOf(leg, width).map((station) => ({
    ...station,
    low: layersOf(leg, station.along)[0],
    high: layersOf(leg, station.along, 1)[1] + height,
  }));
}

/** The part of the bore along one leg. */
interface Bore {
  leg: Leg;
  runs: Run[];
  /** The points of the leg that are open ends of the path. */
  mouths: Vec3[];
}

function boresOf(edit: PathEdit): Bore[] {
  const { points, capped } = edit;
  const isRing = points[0].every((value, axis) => value === points[points.length - 1][axis]);
  const isOpen = (end: PathEdit['capped']): boolean => !isRing && capped !== 'both' && capped !== end;
  return legsOf(points).map((leg, i, { length }) => {
    const mouths = [
      ...(i === 0 && isOpen('start') ? [leg.from] : []),
      ...(i === length - 1 && isOpen('end') ? [leg.to] : []),
    ];
    return { leg, mouths, runs: runsOf(leg, edit).filter((run) => !isPastMouth({ leg, mouths }, run)) };
  });
}

/** How far past an open end a path still reaches. It is under √½, or a diagonal's last cell would be walled in. */
const MOUTH = 0.7;

function isPastMouth({ leg, mouths }: Omit<Bore, 'runs'>, { along }: Station): boolean {
  return mouths.some((mouth) => (mouth === leg.from ? along < -MOUTH : along > leg.length + MOUTH));
}

/** The cells in and round a bore: under it, beside it, and over it if it is a pipe's. */
function shellOf(bore: Bore, { form, width }: PathEdit): Iterable<Run> {
  const { leg, mouths } = bore;
  // An upright leg has its mouth in its floor or its roof.
  const [bottom, top] = layersOf(leg, 0);
  const opensAt = (layer: number): boolean => leg.length === 0 && mouths.some(([, y]) => y === layer);
  const floor = form === 'pipe' && opensAt(bottom) ? 0 : 1;
  const roof = form === 'pipe' && !opensAt(top) ? 1 : 0;
  const shell = new Map<number, Run>();
  for (const { x, z, low, high } of bore.runs) {
    for (let i = 0; i < 9; i++) {
      const station = stationAt(leg, width, x + (i % 3) - 1, z + Math.floor(i / 3) - 1);
      if (isPastMouth(bore, station)) continue;
      const key = station.z * 4 * LIMITS.coordinate + station.x;
      const run = shell.get(key) ?? { ...station, low: Infinity, high: -Infinity };
      run.low = Math.min(run.low, low - floor);
      run.high = Math.max(run.high, high + roof);
      shell.set(key, run);
    }
  }
  return shell.values();
}

/** The lowest layer of an aqueduct's masonry: a round arch in each bay, and 0 at a pier. Every point has a pier. */
function archAt(leg: Leg, along: number): number {
  const bay = leg.length / Math.max(1, Math.round(leg.length / BAY));
  if (along <= 0 || along >= leg.length) return 0;
  const middle = (Math.floor(along / bay) + 0.5) * bay;
  const [radius, offset] = [(bay - PIER) / 2, along - middle];
  if (Math.abs(offset) >= radius) return 0;
  const crown = layersOf(leg, middle, radius)[0] - DECK;
  return Math.round(crown - radius + Math.sqrt(radius * radius - offset * offset));
}

/** Writes a path's runs. It builds only in air and leaves, so the ground that is there serves as it is. */
class Mason {
  private readonly grid: Grid;
  private readonly top: number;

  constructor(
    private readonly writer: VoxelWriter,
    private readonly palette: Palette,
    private readonly voxel: number,
  ) {
    this.grid = writer.draft.grid;
    this.top = this.grid.size[1];
  }

  build({ x, z, low, high }: Run): void {
    if (!this.grid.contains(x, 0, z)) return;
    const column = this.grid.columnAt(x, z);
    for (let y = Math.max(0, low); y < Math.min(high, this.top); y++)
      if (!this.isFirm(column, y)) this.writer.write(column, y, y + 1, this.voxel);
  }

  /** Builds a run, and what is missing under it down to the ground or to the layer `underside`. */
  buildOnGround(run: Run, underside = 0): void {
    if (!this.grid.contains(run.x, 0, run.z)) return;
    const column = this.grid.columnAt(run.x, run.z);
    let low = Math.min(run.low, this.top);
    while (low > Math.max(0, underside) && !this.isFirm(column, low - 1)) low--;
    this.build({ ...run, low });
  }

  /** Empties a run. An open cut also takes what rests on the run, and so leaves a bridge that is clear of it. */
  dig({ x, z, low, high }: Run, isOpenCut: boolean): void {
    if (!this.grid.contains(x, 0, z)) return;
    const column = this.grid.columnAt(x, z);
    let to = clamp(high, 0, this.top);
    while (isOpenCut && to < this.top && voxelIn(this.writer.draft, column, to) !== AIR) to++;
    this.writer.write(column, Math.max(0, low), to, AIR);
  }

  private isFirm(column: number, y: number): boolean {
    const voxel = voxelIn(this.writer.draft, column, y);
    return voxel !== AIR && groundKindOf(this.palette.entries[voxel - 1]) !== 'leaves';
  }
}

/** Takes the sand out of the bore, as the Dig tool scoops it. The ledger counts it. */
function scoopBore(draft: BasinDraft, edit: PathEdit): void {
  if (edit.form === 'wall' || whyNoPath(draft.grid, edit.points)) return;
  for (const { x, z, low, high } of boresOf(edit).flatMap(({ runs }) => runs)) {
    if (high <= 0 || !draft.grid.contains(x, 0, z)) continue;
    const basin = draft.basinOver(draft.grid.columnAt(x, z), Math.max(0, low));
    const room = Math.max(0, low * ONE - floorOf(basin.span));
    if (floorOf(basin.span) < high * ONE && sandDepthOf(basin.sand) > room)
      draft.setSand(basin, room, bindingOf(basin.sand));
  }
}
