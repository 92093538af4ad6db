/**
 * Undo and redo. A world always looks as if the strokes that are undone had written nothing, and all others had
 * written just what they did. So nobody's undo or redo touches a cell that somebody has written since.
 */
import { LIMITS } from '../limits';
import { Refusal } from '../refusal';
import type { HistoryCommand } from './command';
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

interface Stroke {
  /** Rises with each stroke. */
  id: number;
  /** Null once it is taken back, so that nobody can redo it. */
  player: string | null;
  name: string | null;
  places: Set<number>;
  isUndone: boolean;
}

export interface StoredHistory {
  /** Oldest first. */
  strokes: Omit<Stroke, 'places'>[];
  past: [player: string, id: number][];
  placers: [fixture: string, player: string][];
  piles: StoredPiles;
  outgrown: string | null;
}

export class History {
  /** Who placed each fixture. */
  placers = new Map<string, string>();
  /** Oldest first. */
  private readonly strokes = new Map<number, Stroke>();
  /** Each player's, oldest first. Those that are undone come last, as a new stroke drops them. */
  private readonly byPlayer = new Map<string, Stroke[]>();
  /** Each player's strokes that are too old to undo, as one. The player who added to theirs last comes last. */
  private readonly past = new Map<string, Stroke>();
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
    const stroke = author && this.strokeFor(author);
    for (const sheet of sheets) {
      this.piles.add(stroke?.id ?? NOBODY, sheet, before);
      stroke?.places.add(sheet[0]);
    }
    const { limits } = this;
    if (stroke && author.stroke === this.outgrown) this.retire(stroke);
    const own = author ? this.strokesOf(author.player) : [];
    if (own.length > limits.strokesPerPlayer) this.retire(own[0]);
    for (const oldest of this.strokes.values()) {
      if (this.strokes.size <= limits.strokes && this.bytes <= limits.bytes) break;
      if (oldest === stroke) this.outgrown = stroke.name;
      this.retire(oldest);
      this.forgetPast();
    }
    this.forgetPast();
  }

  /** All that a command of this player's could write to. */
  placesOf(player: string, command: HistoryCommand): number[] {
    const places = new Set(this.turnedBy(player, command).flatMap((stroke) => [...stroke.places]));
    return [...places].sort((a, b) => a - b);
  }

  fixturesOf(player: string): string[] {
    return [...this.placers].filter(([, placer]) => placer === player).map(([id]) => id);
  }

  /** What a command would write. Nothing changes until `move`. */
  plan(player: string, command: HistoryCommand, land: Land): Sheet[] {
    const turned = new Set(this.turnedBy(player, command).map(({ id }) => id));
    const shows = (id: number): boolean =>
      turned.has(id) ? command.tool === 'redo' : !this.strokes.get(id)?.isUndone;
    return (command.slice?.spots ?? this.placesOf(player, command))
      .map((place) => this.piles.reveal(place, shows, land))
      .filter(([, runs]) => runs.length > 0);
  }

  move(player: string, command: HistoryCommand): void {
    for (const stroke of this.turnedBy(player, command)) {
      stroke.isUndone = command.tool !== 'redo';
      if (command.tool !== 'takeBack') continue;
      stroke.player = null;
      this.strokes.set(stroke.id, stroke);
      for (const map of [this.byPlayer, this.past]) map.delete(command.player);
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
      piles: this.piles.stored(),
      outgrown: this.outgrown,
    };
  }

  /** Into a history that is still empty. */
  load({ strokes, past, placers, piles, outgrown }: StoredHistory): void {
    for (const stroke of strokes) this.open({ ...stroke, places: new Set() });
    for (const [player, id] of past) {
      this.past.set(player, { id, player, name: null, places: new Set(), isUndone: false });
      this.lastId = Math.max(this.lastId, id);
    }
    const byId = new Map(
      [...this.strokes.values(), ...this.past.values()].map((stroke) => [stroke.id, stroke]),
    );
    for (const [place, layers] of piles) for (const [id] of layers) byId.get(id)?.places.add(place);
    this.placers = new Map(placers);
    this.piles = new Piles(piles);
    this.outgrown = outgrown;
  }

  private strokesOf(player: string): Stroke[] {
    return this.byPlayer.get(player) ?? [];
  }

  /** The strokes that a command turns from done to undone, or back. Of its slices, the first does that. */
  private turnedBy(player: string, command: HistoryCommand): Stroke[] {
    if (command.slice?.isFirst === false) return [];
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
      this.strokesOf(player).find((stroke) => stroke.name === name) ??
      this.open({ id: this.lastId + 1, player, name: name ?? null, places: new Set(), isUndone: false })
    );
  }

  private open(stroke: Stroke): Stroke {
    this.lastId = Math.max(this.lastId, stroke.id);
    this.strokes.set(stroke.id, stroke);
    if (stroke.player !== null) this.byPlayer.set(stroke.player, [...this.strokesOf(stroke.player), stroke]);
    return stroke;
  }

  /** An undone stroke goes for good, and one that is done joins its player's past. */
  private retire(stroke: Stroke): void {
    const { id, player, places, isUndone } = stroke;
    this.strokes.delete(id);
    if (isUndone) for (const place of places) this.piles.drop(id, place);
    if (player === null) return;
    const left = this.strokesOf(player).filter((other) => other !== stroke);
    if (left.length > 0) this.byPlayer.set(player, left);
    else this.byPlayer.delete(player);
    if (isUndone) return;

    const past = this.past.get(player) ?? stroke;
    this.past.delete(player);
    this.past.set(player, past);
    for (const place of places) {
      this.piles.bequeath(id, past.id, place);
      past.places.add(place);
    }
  }

  /** A place at a time, so that no edit pays for a whole past. */
  private forgetPast(): void {
    const most = Math.min(this.limits.pastBytes, this.limits.bytes);
    for (const [player, { id, places }] of this.past) {
      // In order, so that a history forgets the same whether or not it was saved and loaded.
      for (const place of this.bytes > most ? [...places].sort((a, b) => a - b) : []) {
        this.piles.bequeath(id, NOBODY, place);
        places.delete(place);
        if (this.bytes <= most) break;
      }
      if (places.size > 0) return;
      this.past.delete(player);
    }
  }
}
