/**
 * Breaks wood and leaves as the water steps. What breaks follows from the world's stored state alone, so it is the same
 * on a server, in a script and in a replay of the log, however the steps are batched. So only a replay that leaves the
 * steps out reads damage from the log.
 */
import { applyCommandTask } from '../edits/apply';
import { LIMITS } from '../limits';
import { Refusal } from '../refusal';
import { SAND_TICKS } from '../sand/step/constants';
import type { Task } from '../task';
import { TILE_COLUMNS } from '../world/grid';
import type { Simulation } from '../world/world';
import { Breakables } from './breakables';
import { type BreakCommand, columnOfCell, layerOfCell } from './cells';
import { carriesItsRoof, type Footing, listFootings, SupportSearch } from './support';
import { findTornTask } from './tearing';

export class Damage {
  private readonly breakables: Breakables;

  constructor(private readonly world: Simulation) {
    this.breakables = new Breakables(world);
  }

  /** Whether anything could break, given the water for it. */
  get isPossible(): boolean {
    const { settings, suspects } = this.world;
    return settings.erosion > 0 && (this.breakables.refresh() || suspects.length > 0);
  }

  /** Runs one step of the water, and then breaks what is due. Call it only while damage `isPossible`. */
  *stepTask(waterStep: Task<void>): Task<void> {
    const { world } = this;
    const footings = yield* this.findFootings();
    yield* waterStep;
    for (const [basin, cell] of footings) {
      if (!carriesItsRoof(world, basin) && world.suspects.length < LIMITS.damage.suspects)
        world.suspects.push(cell);
    }
    if (world.tick % LIMITS.damage.everyTicks === 0) yield* this.check();
  }

  /** Lists the breakable voxels that stand on sand which the next step may move. */
  private *findFootings(): Task<Footing[]> {
    const { world } = this;
    const { basins, water } = world;
    if (!water.hasSand || world.tick % SAND_TICKS !== 0) return [];
    const footings: Footing[] = [];
    for (const tile of water.tilesThatMayLoseSand()) {
      if (basins.shape[basins.firstTile + tile] === 0) continue;
      for (let i = 0; i < TILE_COLUMNS; i++) listFootings(world, tile * TILE_COLUMNS + i, footings);
      yield;
    }
    return footings.filter(([, cell]) => this.breakables.strengthAt(columnOfCell(cell), layerOfCell(cell)));
  }

  private *check(): Task<void> {
    const { world } = this;
    // Tearing waits for a backlog of searches, which bounds that backlog.
    const mayTear = !world.water.asleep && world.suspects.length < LIMITS.damage.suspects;
    const broken = mayTear ? yield* findTornTask(world, this.breakables) : new Set<number>();
    if (broken.size + world.suspects.length === 0) return;
    const suspects = yield* this.addUnsupported(broken);
    const cells = [...broken].sort((a, b) => a - b);
    try {
      if (cells.length > 0) yield* this.apply({ tool: 'break', tick: world.tick, cells });
      world.suspects = suspects;
    } catch (error) {
      // A world that has no room for more roofed basins keeps its voxels.
      if (!(error instanceof Refusal)) throw error;
      world.suspects = [];
    }
  }

  /** Adds what has lost its support to the broken cells, and returns the suspects that the limits leave for later. */
  private *addUnsupported(broken: Set<number>): Task<number[]> {
    const { searched, broken: maxBroken } = LIMITS.damage;
    const search = new SupportSearch(this.world, this.breakables, broken);
    const suspects = new Set([
      ...this.world.suspects,
      ...[...broken].flatMap((cell) => search.dependentsOf(cell)),
    ]);
    for (const suspect of suspects) {
      if (search.visited >= searched || broken.size >= maxBroken) break;
      suspects.delete(suspect);
      // A large structure falls from the bottom up, over several checks.
      const falling = search
        .unsupportedWith(suspect)
        .sort((a, b) => layerOfCell(a) - layerOfCell(b))
        .slice(0, maxBroken - broken.size);
      for (const cell of falling) broken.add(cell);
      for (const cell of falling) for (const other of search.dependentsOf(cell)) suspects.add(other);
      yield;
    }
    return [...suspects].filter((cell) => !broken.has(cell));
  }

  private *apply(command: BreakCommand): Task<void> {
    const { world } = this;
    if (world.damageListener) yield* world.damageListener.before();
    const outcome = yield* applyCommandTask(world, command);
    world.damageListener?.after(command, outcome);
  }
}
