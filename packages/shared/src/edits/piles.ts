import { type Cells, CLEAR, clearCells, encodeRuns, type Sheet, Slate } from './sheets';

/** The stroke of what cannot be undone: the land as it was, gates, and strokes that are too old. */
export const NOBODY = 0;

/** About what the engine takes to hold a layer, beside its runs. */
const LAYER_BYTES = 256;

type Layer = [stroke: number, runs: Uint8Array];
export type StoredPiles = [place: number, layers: Layer[]][];

/** Fills the cells with what a place holds now, and returns them. */
export type PlaceReader = (place: number, cells: Cells) => Cells;

const [current, slate] = [clearCells(), new Slate()];

/**
 * For each place that a stroke has touched, the sheets that were written to it, in order, over one that is
 * nobody's and covers it all. A cell holds the value of the highest sheet that covers it and is not undone.
 */
export class Piles {
  bytes = 0;
  /** A pile and its layers are replaced whole, so a snapshot can share them. */
  private readonly piles = new Map<number, Layer[]>();

  constructor(stored: StoredPiles = []) {
    for (const [place, layers] of stored) this.replace(place, layers);
  }

  stored(): StoredPiles {
    return [...this.piles];
  }

  has(place: number): boolean {
    return this.piles.has(place);
  }

  /** Call it before the sheet is written. */
  add(stroke: number, [place, runs]: Sheet, read: PlaceReader): void {
    const pile = this.piles.get(place);
    const layer: Layer = [stroke, runs];
    if (!pile) {
      if (stroke !== NOBODY) this.replace(place, [[NOBODY, encodeRuns(read(place, current))], layer]);
      return;
    }
    // Only the top changes, and a pile may have hundreds of layers.
    const joined = pile[pile.length - 1][0] === stroke ? pile.slice(-1) : [];
    const top: Layer = joined.length > 0 ? [stroke, merge([...joined, layer])] : layer;
    this.piles.set(place, pile.toSpliced(pile.length - joined.length, 1, top));
    this.bytes += bytesOf([top]) - bytesOf(joined);
  }

  /** Takes out a stroke that is undone for good. */
  drop(stroke: number, place: number): void {
    this.replace(
      place,
      this.at(place).filter(([owner]) => owner !== stroke),
    );
  }

  /** Makes a stroke part of another, or nobody's. It still covers the strokes under it. */
  bequeath(stroke: number, heir: number, place: number): void {
    this.replace(
      place,
      this.at(place).map((layer) => (layer[0] === stroke ? [heir, layer[1]] : layer)),
    );
  }

  /** What must be written to a place, for it to show only some strokes. It changes nothing. */
  reveal(place: number, shows: (stroke: number) => boolean, read: PlaceReader): Sheet {
    const { cells } = slate;
    for (const [owner, runs] of this.at(place)) if (owner === NOBODY || shows(owner)) slate.lay(runs);
    read(place, current);
    for (let i = 0; i < cells.length; i++) if (cells[i] === current[i]) cells[i] = CLEAR;
    return [place, slate.lift()];
  }

  private at(place: number): Layer[] {
    return this.piles.get(place) ?? [];
  }

  /** Neighbours of one stroke become one layer, so a held brush takes no more room than its trace. */
  private replace(place: number, layers: Layer[]): void {
    this.bytes -= bytesOf(this.at(place));
    if (layers.every(([owner]) => owner === NOBODY)) return void this.piles.delete(place);
    const pile: Layer[] = [];
    for (let from = 0, to = 0; from < layers.length; from = to) {
      const [owner] = layers[from];
      while (to < layers.length && layers[to][0] === owner) to++;
      pile.push(to - from === 1 ? layers[from] : [owner, merge(layers.slice(from, to))]);
    }
    this.piles.set(place, pile);
    this.bytes += bytesOf(pile);
  }
}

function merge(layers: Layer[]): Uint8Array {
  for (const [, runs] of layers) slate.lay(runs);
  return slate.lift();
}

function bytesOf(layers: Layer[]): number {
  return layers.reduce((sum, [, runs]) => sum + LAYER_BYTES + runs.length, 0);
}
