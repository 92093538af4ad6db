/** Runs a flood over a heightmap, with no room and no player. All that goes in or comes out is in real units. */
import { mouthOf } from '../../fixtures/source';
import type { Heightmap } from '../../formats/heightmap/heightmap';
import { formatCount, Refusal } from '../../refusal';
import { runToEnd } from '../../task';
import { amountAt, rateOf } from '../../water/rates';
import { lowestLayerOf } from '../../water/slots';
import { DRAIN, FeedList } from '../../water/sources';
import { stormOfSpells } from '../../water/storm';
import { ONE, TICKS_PER_SECOND } from '../../water/units';
import { tileOf } from '../../world/grid';
import { cellAt, coordinatesAt, type Place, rescalePlace } from '../../world/place';
import { type TrueScale, trueScaleOf } from '../../world/scale';
import type { Simulation } from '../../world/world';
import type { FloodLayerName } from '../layers';
import { FloodRecord } from '../record';
import { type Land, type LandOptions, layOutLand } from './land';
import { buildModel, leastLayer, secondsPerTick, TRUE_LAYERS } from './model';

/** A place in the map's coordinates, and a discharge in m³/s. */
export type Inflow = readonly [x: number, y: number, discharge: number];

export interface StudyOptions extends LandOptions {
  hours: number;
  /** In mm/h, as `soak` is. It falls for `rainHours`, or else throughout. */
  rain: number;
  rainHours?: number;
  inflows: readonly Inflow[];
  roughness: number;
  soak: number;
}

/** Volumes, in 1/65536 voxel. The first two always add up to the last three. */
export type Balance = Record<'rain' | 'inflow' | 'outflow' | 'soaked' | 'stored', number>;

/** The seconds between two rows of the hydrograph are the first of these that makes no more than `MAX_ROWS`. */
const INTERVALS = [1, 2, 5, 10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600];
const MAX_ROWS = 240;
/** A row takes a whole number of ticks, and at least this many, so that fitting them changes the layers little. */
const TICKS_PER_ROW = 4;
/** The greatest inflow, in voxels a second. Its mouth is then 140 columns wide. */
const MAX_RATE = 20_000;

export function totalInflow({ inflows }: StudyOptions): number {
  return inflows.reduce((sum, [, , discharge]) => sum + discharge, 0);
}

export class FloodStudy {
  readonly land: Land;
  readonly scale: TrueScale;
  /** The size and the place of the maps. They are the file's own, unless its pixels were too many. */
  readonly raster: { width: number; height: number; place?: Place };
  readonly secondsPerRow: number;
  readonly ticks: number;
  /** The mean outflow in each row's time, in m³/s. */
  readonly outflows: number[] = [];
  private readonly world: Simulation;
  private readonly record: FloodRecord;
  private readonly ticksPerRow: number;
  private readonly feeds: Int32Array<ArrayBuffer>;
  private readonly outlets: number;
  private readonly inflowPerTick: number;
  private readonly rainMillimetres: number;
  private readonly fed = { added: 0, taken: 0 };
  private hasInflowAtEdge = false;
  private rainOnOutlets = 0;
  private outflowSoFar = 0;

  constructor(map: Heightmap, options: StudyOptions) {
    const land = (this.land = layOutLand(map, options));
    const [across, down] = [land.width - 2, land.depth - 2];
    const columnsPlace = map.place && rescalePlace(map.place, map.width / across, map.height / down);
    this.raster =
      across >= map.width && down >= map.height
        ? { width: map.width, height: map.height, place: map.place }
        : { width: across, height: down, place: columnsPlace };

    // The layers are raised a little, so that a row is a whole number of ticks and the flood ends on time.
    const [seconds, layer] = [options.hours * 3600, leastLayer(land, totalInflow(options))];
    const longestTick = secondsPerTick(land.metresPerColumn, layer);
    const least = Math.max(seconds / MAX_ROWS, TICKS_PER_ROW * longestTick);
    if (seconds < least)
      throw new Refusal(`Columns this wide need a flood of ${Math.ceil(least)} seconds or more.`);
    const rows = Math.max(
      1,
      Math.round(seconds / (INTERVALS.find((interval) => interval >= least) ?? least)),
    );
    this.secondsPerRow = seconds / rows;
    this.ticksPerRow = Math.ceil(this.secondsPerRow / longestTick);
    this.ticks = rows * this.ticksPerRow;
    const shortening = (longestTick * this.ticks) / seconds;
    const world = (this.world = buildModel(land, layer * shortening * shortening));
    this.scale = trueScaleOf(world.spec);

    const hours = Math.min(options.rainHours ?? Infinity, options.hours);
    world.configure({ roughness: options.roughness, soak: options.soak });
    this.rainMillimetres = options.rain * hours;
    if (options.rain > 0) world.beginStorm(stormOfSpells(this.scale, [{ hours, mmPerHour: options.rain }]));
    const feeds = new FeedList();
    this.outlets = this.listOutlets(feeds);
    this.inflowPerTick = options.inflows.reduce(
      (sum, inflow) => sum + this.listInflow(feeds, inflow, columnsPlace),
      0,
    );
    this.feeds = feeds.toWords();
    this.record = runToEnd(FloodRecord.beginTask(world));
  }

  get tick(): number {
    return this.world.tick;
  }

  get balance(): Balance {
    const { ledger, water } = this.world;
    return {
      rain: ledger.added - this.rainOnOutlets,
      inflow: this.fed.added,
      outflow: this.fed.taken - this.rainOnOutlets,
      soaked: ledger.soaked ?? 0,
      stored: water.volume(),
    };
  }

  /** Says where the flood has gone beyond what the model holds. */
  get warnings(): string[] {
    const trueDepth = TRUE_LAYERS * this.scale.metresPerLayer;
    const isDeep = this.record.columns.depth.some((depth) => depth > trueDepth);
    const isFull = this.fed.added < 0.999 * this.inflowPerTick * this.tick - ONE;
    const unitMillimetres = (1000 * this.scale.metresPerLayer) / ONE;
    const isRainCoarse = this.rainMillimetres > 0 && this.rainMillimetres < 20 * unitMillimetres;
    return [
      isRainCoarse &&
        `Rain is counted in steps of ${unitMillimetres.toPrecision(2)} mm on this map, so up to that much of it has not fallen.`,
      isDeep &&
        `Some water is over ${trueDepth.toPrecision(2)} m deep. A lake is not affected, but a current that deep stands too high.`,
      this.hasInflowAtEdge &&
        'An inflow is at an open edge, so some of it may have run straight back out. --closed shuts that edge.',
      isFull && 'The water reached the top of the model, so not all of the inflow came in.',
    ].filter((warning) => warning !== false);
  }

  step(): void {
    const { world, fed } = this;
    this.rainOnOutlets += this.outlets * amountAt(...rateOf(world.rain), world.tick + 1);
    world.step(1);
    world.water.feed(this.feeds, fed);
    if (world.tick === this.ticks) this.record.sample();
    else this.record.sampleIfDue();
    if (world.tick % this.ticksPerRow !== 0) return;
    const outflow = fed.taken - this.rainOnOutlets;
    this.outflows.push(((outflow - this.outflowSoFar) * this.scale.cubicMetres) / ONE / this.secondsPerRow);
    this.outflowSoFar = outflow;
  }

  /** A map of the flood so far, or of the ground, row by row on `raster`. It is NaN outside the land. */
  read(layer: FloodLayerName | 'ground'): Float32Array {
    const { width, depth, heights, isInside } = this.land;
    const { raster } = this;
    const values = layer === 'ground' ? heights : this.record.read(layer);
    const columnOf = (pixel: number, pixels: number, columns: number): number =>
      1 + Math.floor(((pixel + 0.5) * (columns - 2)) / pixels);
    return Float32Array.from({ length: raster.width * raster.height }, (_, i) => {
      const [x, z] = [i % raster.width, Math.floor(i / raster.width)];
      const at = columnOf(z, raster.height, depth) * width + columnOf(x, raster.width, width);
      return isInside[at] ? values[at] : NaN;
    });
  }

  /** Returns how many there are. */
  private listOutlets(feeds: FeedList): number {
    const { width, heights, isInside } = this.land;
    let count = 0;
    heights.forEach((height, at) => {
      if (isInside[at] || Number.isNaN(height)) return;
      const column = this.world.grid.columnAt(at % width, Math.floor(at / width));
      feeds.setBoundary(column, tileOf(column), DRAIN, 0);
      count++;
    });
    return count;
  }

  /** An inflow has the mouth that a spring would, as far as that is on the land. Returns its water in a tick. */
  private listInflow(feeds: FeedList, [east, north, discharge]: Inflow, place?: Place): number {
    const { world } = this;
    const { width, depth, heights, isInside } = this.land;
    if (!place) throw new Refusal('This map has no coordinates, so an inflow cannot be placed on it.');
    const [x, z] = cellAt(place, [width - 2, depth - 2], east, north)?.map((cell) => cell + 1) ?? [0, 0];
    if (!isInside[z * width + x]) {
      const corners = [coordinatesAt(place, 0, depth - 2), coordinatesAt(place, width - 2, 0)];
      const [from, to] = corners.map((corner) =>
        corner.map((value) => Number(value.toPrecision(9))).join(','),
      );
      throw new Refusal(
        `The inflow at ${east},${north} is not on the map's land, which lies from ${from} to ${to}.`,
      );
    }
    const rate = discharge / this.scale.cubicMetresPerSecond;
    if (rate > MAX_RATE) {
      const most = formatCount(Math.floor(MAX_RATE * this.scale.cubicMetresPerSecond));
      throw new Refusal(
        `One inflow gives at most ${most} m³/s on this map. Share ${discharge} among several.`,
      );
    }
    const y = lowestLayerOf(world.basins.shape[world.grid.columnAt(x, z)]);
    const mouth = [...mouthOf(world, { at: [x, y, z], rate }).keys()].filter(
      (column) => isInside[world.grid.zOf(column) * width + world.grid.xOf(column)],
    );
    this.hasInflowAtEdge ||= mouth.some((column) => {
      const at = world.grid.zOf(column) * width + world.grid.xOf(column);
      return [1, -1, width, -width].some((step) => !isInside[at + step] && !Number.isNaN(heights[at + step]));
    });
    const perTick = (rate * ONE) / TICKS_PER_SECOND;
    for (const column of mouth) feeds.add(column, tileOf(column), perTick / mouth.length);
    return perTick;
  }
}
