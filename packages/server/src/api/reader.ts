import { statusOf } from '@spillway/shared/challenges/status';
import { boatFromReading, readingOfBoat } from '@spillway/shared/fixtures/boat';
import { readingsOf } from '@spillway/shared/fixtures/gauge';
import { brightnessOf } from '@spillway/shared/fixtures/machines/drive';
import { flowOf } from '@spillway/shared/fixtures/machines/pump';
import { readingOfWheel } from '@spillway/shared/fixtures/machines/wheel';
import { Refusal } from '@spillway/shared/refusal';
import { AIR } from '@spillway/shared/voxels/chunk';
import { hexFromRgb } from '@spillway/shared/voxels/palette';
import { voxelAt } from '@spillway/shared/voxels/voxels';
import { velocityOf } from '@spillway/shared/water/current';
import { ONE, RAIN_UNIT } from '@spillway/shared/water/units';
import { trueScaleOf } from '@spillway/shared/world/scale';
import { hashOf, type Simulation } from '@spillway/shared/world/world';
import { publicSettings } from './commands';
import { type FieldName, readField } from './fields';
import { cellAt, planetOf, survey } from './geography';
import type {
  Cell,
  Challenge,
  Fixture,
  GaugeLog,
  Ledger,
  Planet,
  Scale,
  Settings,
  Survey,
  WorldReader,
} from './types';

/** The calls that read a world, in voxels and radians. Scripts cannot reach the world object behind them. */
export class Reader implements WorldReader {
  readonly #current: () => Simulation;

  constructor(current: () => Simulation) {
    this.#current = current;
  }

  get size(): Cell {
    return [...this.#current().grid.size];
  }

  get planet(): Planet | null {
    return planetOf(this.#current());
  }

  get tick(): number {
    return this.#current().tick;
  }

  get asleep(): boolean {
    return this.#current().water.asleep;
  }

  get settings(): Settings {
    return publicSettings(this.#current());
  }

  get ledger(): Ledger {
    return inVoxels(this.#current().ledger);
  }

  get sandLedger(): Ledger {
    return inVoxels(this.#current().sandLedger);
  }

  get soaked(): number {
    return (this.#current().ledger.soaked ?? 0) / ONE;
  }

  get scale(): Scale {
    const { millimetresPerHour, ...scale } = trueScaleOf(this.#current().spec);
    return { ...scale, mmPerHour: millimetresPerHour / RAIN_UNIT };
  }

  get challenge(): Challenge | null {
    return structuredClone(statusOf(this.#current()));
  }

  get fixtures(): Fixture[] {
    return structuredClone([...this.#current().fixtures]).map(([id, fixture]) => {
      // A voxel value means nothing outside its own world, and `place` takes none.
      if (fixture.kind === 'gate') delete fixture.voxel;
      return { id, ...fixture };
    });
  }

  /** The position is rounded as frames round it, so that an offline world and a replica give the same answer. */
  boat(id: string): ReturnType<WorldReader['boat']> {
    const state = this.#current().states.of('boat').get(id);
    if (!state) return null;
    const { position, bow } = boatFromReading(readingOfBoat(state));
    return { position, bow };
  }

  gauge(id: string): GaugeLog | null {
    const state = this.#current().states.of('gauge').get(id);
    if (!state) return null;
    const [recent, storm, lastStorm] = [
      { start: 0, samples: state.recent },
      state.storm,
      state.lastStorm,
    ].map(readingsOf);
    return { recent, storm, lastStorm };
  }

  wheel(id: string): ReturnType<WorldReader['wheel']> {
    const { spec, states } = this.#current();
    const state = states.of('wheel').get(id);
    return state ? readingOfWheel(spec, state) : null;
  }

  flow(id: string): number | null {
    const { states } = this.#current();
    const state = states.of('pump').get(id) ?? states.of('valve').get(id);
    return state ? flowOf(state) : null;
  }

  lamp(id: string): { brightness: number } | null {
    const world = this.#current();
    const lamp = world.fixtures.get(id);
    return lamp?.kind === 'lamp' ? { brightness: brightnessOf(world, lamp) } : null;
  }

  voxel(x: number, y: number, z: number): string | null {
    const { voxels, palette } = this.#current();
    const voxel = voxelAt(voxels, ...cellOf(x, y, z));
    return voxel === AIR ? null : hexFromRgb(palette.rgbOf(voxel));
  }

  waterDepth(x: number, y: number, z: number): number {
    const world = this.#current();
    const found = findBasin(world, cellOf(x, y, z));
    return found ? world.water.state[found.basin] / ONE : 0;
  }

  velocity(x: number, y: number, z: number): [x: number, z: number] {
    const world = this.#current();
    const found = findBasin(world, cellOf(x, y, z));
    return found ? velocityOf(world.water, found.column, found.basin) : [0, 0];
  }

  field(name: FieldName): Float64Array {
    return readField(this.#current(), name);
  }

  cellAt(latitude: number, longitude: number): Cell {
    return cellAt(this.#current(), latitude, longitude);
  }

  survey(cell: Cell): Survey {
    return survey(this.#current(), cell);
  }

  waterVolume(): number {
    return this.#current().water.volume() / ONE;
  }

  sandVolume(): number {
    return this.#current().water.sandVolume() / ONE;
  }

  hash(): string {
    return hashOf(this.#current()).toString(16).padStart(8, '0');
  }
}

function inVoxels({ start, added, taken }: Ledger): Ledger {
  return { start: start / ONE, added: added / ONE, taken: taken / ONE };
}

function findBasin({ grid, basins }: Simulation, [x, y, z]: Cell): { column: number; basin: number } | null {
  if (!grid.contains(x, 0, z)) return null;
  const column = grid.columnAt(x, z);
  const basin = basins.basinAt(column, y);
  return basin === undefined ? null : { column, basin };
}

function cellOf(x: number, y: number, z: number): Cell {
  if (![x, y, z].every(Number.isFinite))
    throw new Refusal(`A cell is three numbers, x, y and z; got ${x}, ${y}, ${z}.`);
  return [Math.floor(x), Math.floor(y), Math.floor(z)];
}
