/**
 * What strokes did to sand. Sand moves by itself, so a stroke cannot be undone by writing old values back. Its undo
 * moves each basin toward the depth that it had before, by no more than the stroke changed it. A redo does the same to
 * the undo.
 */
import { bindingOf, sandDepthOf, sandWord } from '../../sand/layer';
import { clamp } from '../../vector';
import { TILE_COLUMNS, tileOf } from '../../world/grid';
import type { BasinDraft, SandChange } from '../displacement/basin-draft';

/** The target numbers of tiles' sand come above those of beds. */
const FIRST_TARGET = 1 << 21;
/** About how much memory a record takes in JavaScript, beside its numbers. */
const RECORD_BYTES = 256;
/** A bound on a recorded depth, which a long stroke would otherwise pass as its sand keeps sliding away. */
const MAX_DEPTH = 256 << 16;

/** One stroke's changes in one tile. `numbers` holds a place, the word before and the word after for each basin. */
type SandRecord = [stroke: number, isUndone: boolean, numbers: number[]];
export type StoredSandRecords = [target: number, records: SandRecord[]][];

/** The words before and after, by place: a basin's lowest layer and its column in the tile, as one number. */
type Words = Map<number, [before: number, after: number]>;

export function isSandTarget(target: number): boolean {
  return target >= FIRST_TARGET;
}

export class SandRecords {
  bytes = 0;
  /** Each tile's records, oldest first. A list and its records are replaced whole, so a snapshot can share them. */
  private readonly byTarget = new Map<number, SandRecord[]>();

  constructor(stored: StoredSandRecords = []) {
    for (const [target, records] of stored) this.replace(target, records);
  }

  stored(): StoredSandRecords {
    return [...this.byTarget];
  }

  /** Adds changes to a stroke, and returns their targets. */
  add(stroke: number, changes: readonly SandChange[]): number[] {
    const added = new Map<number, Words>();
    for (const { column, layer, before, after } of changes) {
      const target = FIRST_TARGET + tileOf(column);
      if (!added.has(target)) added.set(target, new Map());
      added.get(target)?.set(layer * TILE_COLUMNS + (column % TILE_COLUMNS), [before, after]);
    }
    for (const [target, words] of added)
      this.replace(target, joined([...this.recordsOf(target), [stroke, false, numbersOf(words)]], stroke));
    return [...added.keys()];
  }

  /** Takes out a stroke that nobody can undo or redo any more. */
  drop(stroke: number, target: number): void {
    this.replace(
      target,
      this.recordsOf(target).filter(([owner]) => owner !== stroke),
    );
  }

  reassign(stroke: number, newOwner: number, target: number): void {
    const records = this.recordsOf(target).map(([owner, ...rest]): SandRecord => [
      owner === stroke ? newOwner : owner,
      ...rest,
    ]);
    this.replace(target, joined(records, newOwner));
  }

  /** Reverses, in a draft, each of a tile's records whose stroke has been undone or redone. */
  resolve(target: number, shows: (stroke: number) => boolean, draft: BasinDraft): void {
    const records = [...this.recordsOf(target)];
    for (let i = records.length - 1; i >= 0; i--) {
      const [stroke, isUndone, numbers] = records[i];
      if (isUndone !== shows(stroke)) continue;
      const reversal = reverse(wordsOf(numbers), (target - FIRST_TARGET) * TILE_COLUMNS, draft);
      records[i] = [stroke, !isUndone, numbersOf(reversal)];
      for (let later = i + 1; later < records.length; later++)
        records[later] = rebased(records[later], reversal);
    }
    this.replace(target, records);
  }

  private recordsOf(target: number): SandRecord[] {
    return this.byTarget.get(target) ?? [];
  }

  private replace(target: number, records: SandRecord[]): void {
    this.bytes += bytesOf(records) - bytesOf(this.recordsOf(target));
    if (records.length > 0) this.byTarget.set(target, records);
    else this.byTarget.delete(target);
  }
}

/** Takes some changes back, as far as the sand is still as they left it. Returns what that changed. */
function reverse(words: Words, firstColumn: number, draft: BasinDraft): Words {
  const reversal: Words = new Map();
  for (const [place, [before, after]] of words) {
    const basin = draft.basinOver(firstColumn + (place % TILE_COLUMNS), Math.floor(place / TILE_COLUMNS));
    const now = basin.sand;
    const [depth, change] = [sandDepthOf(now), changeOf(before, after)];
    const wanted = clamp(
      sandDepthOf(before),
      Math.min(depth, depth - change),
      Math.max(depth, depth - change),
    );
    const isStillBound = now === 0 || bindingOf(now) === bindingOf(after);
    draft.setSand(basin, wanted, bindingOf(before !== 0 && isStillBound ? before : now));
    reversal.set(place, [now, basin.sand]);
  }
  return reversal;
}

/** Shifts a later record's depths by a reversal, as if that had come first. So strokes can be undone in any order. */
function rebased([stroke, isUndone, numbers]: SandRecord, reversal: Words): SandRecord {
  const shifted = [...numbers];
  for (let i = 0; i < numbers.length; i += 3) {
    const change = changeOf(...(reversal.get(numbers[i]) ?? [0, 0]));
    for (const at of [i + 1, i + 2]) shifted[at] = deepened(numbers[at], change, numbers[at]);
  }
  return [stroke, isUndone, shifted];
}

/** Merges a stroke's records into its first, so that a held brush takes no more room than its trace. */
function joined(records: SandRecord[], stroke: number): SandRecord[] {
  const own = records.filter(([owner]) => owner === stroke);
  if (own.length < 2) return records;
  const words: Words = new Map();
  for (const [, , numbers] of own) {
    for (const [place, [before, after]] of wordsOf(numbers)) {
      const [first, last] = words.get(place) ?? [before, before];
      words.set(place, [first, deepened(last, changeOf(before, after), after)]);
    }
  }
  const merged: SandRecord = [stroke, own[0][1], numbersOf(words)];
  return records.flatMap((record) => (record === own[0] ? [merged] : own.includes(record) ? [] : [record]));
}

function changeOf(before: number, after: number): number {
  return sandDepthOf(after) - sandDepthOf(before);
}

/** Changes the depth in a word, and gives it the binding of another. */
function deepened(word: number, change: number, boundAs: number): number {
  return sandWord(clamp(sandDepthOf(word) + change, 0, MAX_DEPTH), bindingOf(boundAs));
}

function wordsOf(numbers: readonly number[]): Words {
  const words: Words = new Map();
  for (let i = 0; i < numbers.length; i += 3) words.set(numbers[i], [numbers[i + 1], numbers[i + 2]]);
  return words;
}

function numbersOf(words: Words): number[] {
  const numbers: number[] = [];
  for (const [place, [before, after]] of words) numbers.push(place, before, after);
  return numbers;
}

function bytesOf(records: readonly SandRecord[]): number {
  return records.reduce((sum, [, , numbers]) => sum + RECORD_BYTES + 8 * numbers.length, 0);
}
