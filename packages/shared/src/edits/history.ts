/**
 * Undo and redo. A world always looks as if the strokes that are undone had written nothing, and all others had
 * written just what they did. So nobody's undo or redo touches a cell that somebody has written since.
 */
import { LIMITS } from '../limits';
import { Refusal } from '../refusal';
import { NOBODY, Piles, type StoredPiles } from './piles';
import type { Land } from './places';
import type { Sheet } from './sheets';

export interface Author {
  player: string;
  /** A player's edits that share this are one stroke. Without it, an edit is a stroke of its own. */
  stroke?: string;
}

/** Who performs a command where there are no players. */
export const SOLE_AUTHOR: Author = { player: '' };

/** How many strokes a player can take back, and bring back. */
export interface HistoryDepth {
  undo: number;
  redo: number;
}

export type Direction = keyof HistoryDepth;

interface Stroke {
  /** Rises with each stroke. */
  id: number;
  player: string;
  name: string | null;
  places: Set<number>;
  isUndone: boolean;
}

export interface StoredHistory {
  /** Oldest first. */
  strokes: Omit<Stroke, 'places'>[];
  piles: StoredPiles;
  outgrown: string | null;
}

export class History {
  /** Oldest first. */
  private readonly strokes = new Map<number, Stroke>();
  /** Each player's, oldest first. Those that are undone come last, as a new stroke drops them. */
  private readonly byPlayer = new Map<string, Stroke[]>();
  private piles = new Piles();
  private lastId = NOBODY;
  /** The last stroke that passed the limit while it was being made. To undo only the rest of it would mislead. */
  private outgrown: string | null = null;

  constructor(private readonly limits: Record<keyof typeof LIMITS.undo, number> = LIMITS.undo) {}

  get bytes(): number {
    return this.piles.bytes;
  }

  depthOf(player: string): HistoryDepth {
    const own = this.strokesOf(player);
    let undo = own.length;
    while (undo > 0 && own[undo - 1].isUndone) undo--;
    return { undo, redo: own.length - undo };
  }

  /** Notes what an edit is about to write to the land. With no author, nobody can undo it. */
  record(author: Author | null, sheets: Sheet[], before: Land): void {
    if (sheets.length === 0) return;
    const stroke = author && author.stroke !== this.outgrown ? this.strokeFor(author) : null;
    for (const sheet of sheets) {
      this.piles.add(stroke?.id ?? NOBODY, sheet, before);
      stroke?.places.add(sheet[0]);
    }
    const own = stroke ? this.strokesOf(stroke.player) : [];
    if (own.length > this.limits.strokesPerPlayer) this.forget(own[0]);
    for (const oldest of this.strokes.values()) {
      if (this.strokes.size <= this.limits.strokes && this.bytes <= this.limits.bytes) break;
      if (oldest === stroke) this.outgrown = stroke.name;
      this.forget(oldest);
    }
  }

  /** What an undo or a redo would write. Nothing changes until `move`. */
  plan(player: string, direction: Direction, land: Land): Sheet[] {
    const { id, places } = this.next(player, direction);
    const shows = (other: number): boolean =>
      other === id ? direction === 'redo' : !this.strokes.get(other)?.isUndone;
    return [...places]
      .sort((a, b) => a - b)
      .map((place) => this.piles.reveal(id, place, shows, land))
      .filter(([, runs]) => runs.length > 0);
  }

  move(player: string, direction: Direction): void {
    this.next(player, direction).isUndone = direction === 'undo';
  }

  stored(): StoredHistory {
    const strokes = [...this.strokes.values()].map(({ id, player, name, isUndone }) => ({
      id,
      player,
      name,
      isUndone,
    }));
    return { strokes, piles: this.piles.stored(), outgrown: this.outgrown };
  }

  /** Into a history that is still empty. */
  load({ strokes, piles, outgrown }: StoredHistory): void {
    for (const stroke of strokes) this.open({ ...stroke, places: new Set() });
    for (const [place, layers] of piles) for (const [id] of layers) this.strokes.get(id)?.places.add(place);
    this.piles = new Piles(piles);
    this.outgrown = outgrown;
  }

  private strokesOf(player: string): Stroke[] {
    return this.byPlayer.get(player) ?? [];
  }

  private next(player: string, direction: Direction): Stroke {
    const depth = this.depthOf(player);
    if (depth[direction] === 0) throw new Refusal(`You have nothing to ${direction}.`);
    return this.strokesOf(player)[direction === 'undo' ? depth.undo - 1 : depth.undo];
  }

  private strokeFor({ player, stroke: name }: Author): Stroke {
    for (const undone of this.strokesOf(player).slice(this.depthOf(player).undo)) this.forget(undone);
    return (
      this.strokesOf(player).find((stroke) => stroke.name === name) ??
      this.open({ id: this.lastId + 1, player, name: name ?? null, places: new Set(), isUndone: false })
    );
  }

  private open(stroke: Stroke): Stroke {
    this.lastId = stroke.id;
    this.strokes.set(stroke.id, stroke);
    this.byPlayer.set(stroke.player, [...this.strokesOf(stroke.player), stroke]);
    return stroke;
  }

  /** The stroke stays as it is for good, done or undone. */
  private forget({ id, player, places, isUndone }: Stroke): void {
    for (const place of places) {
      if (isUndone) this.piles.drop(id, place);
      else this.piles.seal(id, place);
    }
    this.strokes.delete(id);
    const left = this.strokesOf(player).filter((stroke) => stroke.id !== id);
    if (left.length > 0) this.byPlayer.set(player, left);
    else this.byPlayer.delete(player);
  }
}
