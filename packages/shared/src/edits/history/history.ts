/**
 * Undo and redo. A world always looks as if the strokes that are undone had written nothing, and all others had
 * written just what they did. So nobody's undo or redo touches a cell that somebody has written since. Sand
 * moves by itself, so it has a rule of its own, in `sand-records.ts`.
 */
import type { FixtureChange, SavedFixture } from '../../fixtures/fixture';
import { LIMITS } from '../../limits';
import { Refusal } from '../../refusal';
import type { BasinDraft, SandChange } from '../displacement/basin-draft';
import type { Sliceable } from '../slices';
import { type ChunkDelta, CLEAR, encodeRuns } from './chunk-delta';
import { BASE_STROKE, DeltaStacks, type StoredStacks, type TargetReader } from './delta-stacks';
import { FixtureRecords, isFixtureTarget, type StoredFixtureRecords } from './fixture-records';
import { isSandTarget, SandRecords, type StoredSandRecords } from './sand-records';
import { type Changes, type EditContext, readTarget } from './targets';

export type HistoryCommand = Sliceable &
  (
    | { tool: 'undo' }
    | { tool: 'redo' }
    /** Undoes, for good, the stroke that it is sent in. */
    | { tool: 'cancel' }
    /** Undoes, for good, all the strokes of another player. */
    | { tool: 'takeBack'; player: string }
  );

export interface Author {
  player: string;
  /** A name for the stroke. A player's edits that share a name are one stroke, and an edit with none is its own. */
  stroke?: string;
}

/** The author of commands in a world that has no players. */
export const SOLE_AUTHOR: Author = { player: '' };

/** How many strokes a player can undo, and how many they can redo. */
export interface HistoryDepth {
  undo: number;
  redo: number;
}

interface Stroke {
  /** A number that rises with each new stroke. */
  id: number;
  /** Who made the stroke. Null once it is taken back, so that nobody can redo it. */
  player: string | null;
  name: string | null;
  targets: Set<number>;
  isUndone: boolean;
}

export interface StoredHistory {
  /** The strokes, oldest first. */
  strokes: Omit<Stroke, 'targets'>[];
  past: [player: string, id: number][];
  placers: [fixture: string, player: string][];
  piles: StoredStacks;
  /** Records of format 1 lack this field. */
  fixtures?: StoredFixtureRecords;
  /** A history with no sand in it lacks this field. */
  sand?: StoredSandRecords;
  outgrown: string | null;
}

export class History {
  /** Who placed each fixture that is in no stroke, so that a take-back finds it. */
  placers = new Map<string, string>();
  /** All strokes by id, oldest first. */
  private readonly strokes = new Map<number, Stroke>();
  /** Each player's strokes, oldest first. Those that are undone come last, as a new stroke drops them. */
  private readonly byPlayer = new Map<string, Stroke[]>();
  /**
   * Each player's strokes that are too old to undo, merged into one. The player who added to theirs last comes last.
   */
  private readonly past = new Map<string, Stroke>();
  private stacks = new DeltaStacks();
  private fixtures = new FixtureRecords();
  private sand = new SandRecords();
  private lastId = BASE_STROKE;
  /** The name of the last stroke that passed the memory limit while it was being made. It is never undone in part. */
  private outgrown: string | null = null;

  constructor(private readonly limits: Record<keyof typeof LIMITS.undo, number> = LIMITS.undo) {}

  get bytes(): number {
    return this.stacks.bytes + this.fixtures.bytes + this.sand.bytes;
  }

  /** Whether any stroke has changed sand. */
  get hasSand(): boolean {
    return this.sand.bytes > 0;
  }

  depthOf(player: string): HistoryDepth {
    const own = this.strokesOf(player);
    let undo = own.length;
    while (undo > 0 && own[undo - 1].isUndone) undo--;
    return { undo, redo: own.length - undo };
  }

  /** Records what an edit is about to write. With no author, nobody can undo it. */
  record(
    author: Author | null,
    { deltas, fixtures }: Changes,
    before: EditContext,
    sand: readonly SandChange[] = [],
  ): void {
    const tracked = fixtures.filter(([id]) => author !== null || this.remembers(id));
    if (deltas.length + tracked.length + sand.length === 0) return;
    const stroke = author && this.strokeFor(author);
    const read = this.readerOf(before);
    for (const delta of [...deltas, ...tracked.map((change) => this.presenceDelta(change))]) {
      this.stacks.add(stroke?.id ?? BASE_STROKE, delta, read);
      stroke?.targets.add(delta[0]);
    }
    if (stroke) for (const target of this.sand.add(stroke.id, sand)) stroke.targets.add(target);
    const { limits } = this;
    if (stroke && author.stroke === this.outgrown) this.retire(stroke);
    const own = author ? this.strokesOf(author.player) : [];
    if (own.length > limits.strokesPerPlayer) this.retire(own[0]);
    while (this.strokes.size > (this.bytes > limits.bytes ? 0 : limits.strokes)) {
      const [oldest] = this.strokes.values();
      if (oldest === stroke) this.outgrown = stroke.name;
      this.retire(oldest);
      this.forgetPast();
    }
    this.forgetPast();
  }

  /** Whether an undo or a redo could still add or remove a fixture with this id. */
  remembers(id: string): boolean {
    return this.fixtures.targetOf(id) !== undefined;
  }

  /** Saves a fixture that is leaving the world, so that it can come back as it was. */
  keep(id: string, saved: SavedFixture): void {
    const target = this.fixtures.targetOf(id);
    if (target !== undefined) this.fixtures.save(target, saved);
  }

  /** The chunks, beds, tiles of sand and palette entries that a command could write to. */
  targetsOf(author: Author, command: HistoryCommand): number[] {
    return targetsIn(this.toggledBy(author, command)).filter((target) => !isFixtureTarget(target));
  }

  fixturesOf(player: string): string[] {
    return [...this.placers].filter(([, placer]) => placer === player).map(([id]) => id);
  }

  /** Works out what a command would write. Nothing changes until `markStrokes`. */
  plan(author: Author, command: HistoryCommand, context: EditContext): Changes {
    const strokes = this.toggledBy(author, command);
    const shows = this.showsAfter(author, command);
    const read = this.readerOf(context);
    const resolve = (targets: number[]): ChunkDelta[] =>
      targets.map((target) => this.stacks.resolve(target, shows, read)).filter(([, runs]) => runs.length > 0);
    return {
      deltas: resolve(this.spotsOf(author, command).filter((target) => !isSandTarget(target))),
      // All fixtures change in the first slice, so that their limits count those that leave as well as those that
      // return.
      fixtures: resolve(targetsIn(strokes).filter(isFixtureTarget)).map(([target]) => {
        const id = this.fixtures.idAt(target);
        return [id, context.fixtures.has(id) ? null : this.fixtures.savedAt(target)];
      }),
    };
  }

  /** Reverses the sand of the strokes that a command undoes or redoes. Call it just before `markStrokes`. */
  reverseSand(author: Author, command: HistoryCommand, draft: BasinDraft, records = this.sand): void {
    const shows = this.showsAfter(author, command);
    for (const target of this.spotsOf(author, command).filter(isSandTarget))
      records.resolve(target, shows, draft);
  }

  /** Does to a draft what `reverseSand` would, and leaves the history as it is. */
  previewSand(author: Author, command: HistoryCommand, draft: BasinDraft): void {
    this.reverseSand(author, command, draft, new SandRecords(this.sand.stored()));
  }

  markStrokes(author: Author, command: HistoryCommand): void {
    for (const stroke of this.toggledBy(author, command)) {
      stroke.isUndone = command.tool !== 'redo';
      if (command.tool === 'undo' || command.tool === 'redo' || stroke.player === null) continue;
      this.disown(stroke.player, stroke);
      if (command.tool === 'takeBack') this.past.delete(command.player);
      stroke.player = null;
      this.strokes.set(stroke.id, stroke);
    }
  }

  stored(): StoredHistory {
    return {
      strokes: [...this.strokes.values()].map(({ id, player, name, isUndone }) => ({
        id,
        player,
        name,
        isUndone,
      })),
      past: [...this.past].map(([player, { id }]) => [player, id]),
      placers: [...this.placers],
      piles: this.stacks.stored(),
      fixtures: this.fixtures.stored(),
      ...(this.hasSand && { sand: this.sand.stored() }),
      outgrown: this.outgrown,
    };
  }

  /** Loads a stored history into one that is still empty. */
  load({ strokes, past, placers, piles, fixtures, sand = [], outgrown }: StoredHistory): void {
    for (const stroke of strokes) this.open({ ...stroke, targets: new Set() });
    for (const [player, id] of past) {
      this.past.set(player, { id, player, name: null, targets: new Set(), isUndone: false });
      this.lastId = Math.max(this.lastId, id);
    }
    const byId = new Map(
      [...this.strokes.values(), ...this.past.values()].map((stroke) => [stroke.id, stroke]),
    );
    for (const [target, layers] of [...piles, ...sand])
      for (const [id] of layers) byId.get(id)?.targets.add(target);
    this.placers = new Map(placers);
    this.stacks = new DeltaStacks(piles);
    this.fixtures = new FixtureRecords(fixtures);
    this.sand = new SandRecords(sand);
    this.outgrown = outgrown;
  }

  /** The targets of a command, or of this slice of it. */
  private spotsOf(author: Author, command: HistoryCommand): number[] {
    return command.slice?.spots ?? this.targetsOf(author, command);
  }

  /** Returns a test of whether a stroke is done once a command has been applied. */
  private showsAfter(author: Author, command: HistoryCommand): (stroke: number) => boolean {
    const toggled = new Set(this.toggledBy(author, command).map(({ id }) => id));
    return (id) => (toggled.has(id) ? command.tool === 'redo' : !this.strokes.get(id)?.isUndone);
  }

  private recordsOf(target: number): DeltaStacks | SandRecords {
    return isSandTarget(target) ? this.sand : this.stacks;
  }

  private readerOf(context: EditContext): TargetReader {
    return (target, cells) =>
      isFixtureTarget(target)
        ? cells.fill(CLEAR).fill(Number(context.fixtures.has(this.fixtures.idAt(target))), 0, 1)
        : readTarget(context, target, cells);
  }

  /** A fixture's one cell holds 1 while it is in the world. */
  private presenceDelta([id, saved]: FixtureChange): ChunkDelta {
    return [this.fixtures.targetOf(id) ?? this.fixtures.add(id), encodeRuns(Int16Array.of(saved ? 1 : 0))];
  }

  /** Drops the record of a fixture that no stroke can add or remove any more. */
  private forgetIfSettled(target: number): void {
    if (isFixtureTarget(target) && !this.stacks.has(target)) this.fixtures.delete(target);
  }

  private strokesOf(player: string): Stroke[] {
    return this.byPlayer.get(player) ?? [];
  }

  /** The strokes that a command changes from done to undone, or back. Only the first of its slices changes any. */
  private toggledBy({ player, stroke: name }: Author, command: HistoryCommand): Stroke[] {
    if (command.slice?.isFirst === false) return [];
    if (command.tool === 'cancel') {
      if (name === this.outgrown)
        throw new Refusal('That was too large to take back. A checkpoint may help.');
      return this.strokesOf(player).filter((stroke) => stroke.name === name);
    }
    if (command.tool === 'takeBack') {
      const past = this.past.get(command.player);
      const strokes = [...(past ? [past] : []), ...this.strokesOf(command.player)];
      if (strokes.length > 0 || this.fixturesOf(command.player).length > 0) return strokes;
      throw new Refusal('That player has made nothing that can be taken back. A checkpoint may help.');
    }
    const depth = this.depthOf(player);
    if (depth[command.tool] === 0) throw new Refusal(`You have nothing to ${command.tool}.`);
    return [this.strokesOf(player)[command.tool === 'undo' ? depth.undo - 1 : depth.undo]];
  }

  private strokeFor({ player, stroke: name }: Author): Stroke {
    for (const undone of this.strokesOf(player).slice(this.depthOf(player).undo)) this.retire(undone);
    return (
      this.strokesOf(player).findLast((stroke) => stroke.name === name) ??
      this.open({ id: this.lastId + 1, player, name: name ?? null, targets: new Set(), isUndone: false })
    );
  }

  private open(stroke: Stroke): Stroke {
    this.lastId = Math.max(this.lastId, stroke.id);
    this.strokes.set(stroke.id, stroke);
    if (stroke.player !== null) this.byPlayer.set(stroke.player, [...this.strokesOf(stroke.player), stroke]);
    return stroke;
  }

  private disown(player: string, stroke: Stroke): void {
    const left = this.strokesOf(player).filter((other) => other !== stroke);
    if (left.length > 0) this.byPlayer.set(player, left);
    else this.byPlayer.delete(player);
  }

  /**
   * Ends a stroke's time in the undo list. An undone stroke is dropped, and one that is done joins its player's past.
   */
  private retire(stroke: Stroke): void {
    const { id, player, targets, isUndone } = stroke;
    this.strokes.delete(id);
    for (const target of isUndone ? targets : []) {
      this.recordsOf(target).drop(id, target);
      this.forgetIfSettled(target);
    }
    if (player === null) return;
    this.disown(player, stroke);
    if (isUndone) return;

    const past = this.past.get(player) ?? stroke;
    this.past.delete(player);
    this.past.set(player, past);
    for (const target of targets) {
      this.recordsOf(target).reassign(id, past.id, target);
      past.targets.add(target);
    }
  }

  /**
   * Forgets old strokes' authors until the history fits, one target at a time, so that no edit pays for a whole past.
   */
  private forgetPast(): void {
    const max = Math.min(this.limits.pastBytes, this.limits.bytes);
    for (const [player, { id, targets }] of this.past) {
      // The targets are sorted, so that a history forgets the same whether or not it was saved and loaded.
      for (const target of this.bytes > max ? [...targets].sort((a, b) => a - b) : []) {
        if (isSandTarget(target)) this.sand.drop(id, target);
        else this.stacks.reassign(id, BASE_STROKE, target);
        this.forgetIfSettled(target);
        targets.delete(target);
        if (this.bytes <= max) break;
      }
      if (targets.size > 0) return;
      this.past.delete(player);
    }
  }
}

function targetsIn(strokes: Stroke[]): number[] {
  return [...new Set(strokes.flatMap(({ targets }) => [...targets]))].sort((a, b) => a - b);
}
