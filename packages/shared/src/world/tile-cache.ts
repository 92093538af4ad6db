import type { Task } from '../task';

/** Says which tiles changed after a given moment. */
export class TileVersions {
  /** The newest version, which rises with every change to any tile. */
  latest = 0;
  readonly ofTile: Float64Array;

  constructor(tileCount: number) {
    this.ofTile = new Float64Array(tileCount);
  }

  touch(tile: number): void {
    this.ofTile[tile] = ++this.latest;
  }
}

/** Keeps something worked out from each tile, such as a hash or an encoding, until that tile changes. */
export class TileCache<Value> {
  private readonly entries: ({ version: number; value: Value } | undefined)[] = [];

  constructor(
    private readonly versions: TileVersions,
    private readonly compute: (tile: number) => Value,
  ) {}

  get(tile: number): Value {
    const entry = this.entries[tile];
    return entry?.version === this.versions.ofTile[tile] ? entry.value : this.set(tile, this.compute(tile));
  }

  set(tile: number, value: Value): Value {
    this.entries[tile] = { version: this.versions.ofTile[tile], value };
    return value;
  }

  /** Lists the values that are held, stale ones too. It computes none. */
  held(): Value[] {
    return this.entries.flatMap((entry) => (entry ? [entry.value] : []));
  }

  all(): Value[] {
    return Array.from(this.versions.ofTile, (_, tile) => this.get(tile));
  }

  /** Works out the values that are out of date, so that `all` is quick until a tile changes. */
  *refreshTask(): Task<void> {
    const { ofTile } = this.versions;
    for (let tile = 0; tile < ofTile.length; tile++)
      if (this.entries[tile]?.version !== ofTile[tile]) yield void this.get(tile);
  }
}
