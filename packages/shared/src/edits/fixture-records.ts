/**
 * The fixtures that the history knows of. Each has a place of one cell, which says whether it is in the world, so a
 * fixture is undone by the same rule as a voxel. One that is out of the world is kept here, to come back as it left.
 */
import type { SavedFixture } from '../fixtures/fixture';
import { pack, unpack } from '../packing';
import { PALETTE_SIZE } from '../voxels/palette';

interface FixtureRecord {
  id: string;
  /** A packed `SavedFixture`, from when it last left the world. */
  saved: Uint8Array | null;
}

export type StoredFixtureRecords = [place: number, record: FixtureRecord][];

/** The places of fixtures come below those of the palette. */
const FIRST_PLACE = -PALETTE_SIZE - 1;

export function isFixturePlace(place: number): boolean {
  return place <= FIRST_PLACE;
}

export class FixtureRecords {
  bytes = 0;
  /** A record is replaced whole, so a snapshot can share it. */
  private readonly records = new Map<number, FixtureRecord>();
  private readonly places = new Map<string, number>();

  constructor(stored: StoredFixtureRecords = []) {
    for (const [place, record] of stored) this.set(place, record);
  }

  stored(): StoredFixtureRecords {
    return [...this.records];
  }

  placeOf(id: string): number | undefined {
    return this.places.get(id);
  }

  idAt(place: number): string {
    return this.at(place).id;
  }

  savedAt(place: number): SavedFixture {
    return unpack(this.at(place).saved as Uint8Array) as SavedFixture;
  }

  /** Gives a fixture a place. */
  add(id: string): number {
    let place = FIRST_PLACE;
    while (this.records.has(place)) place--;
    this.set(place, { id, saved: null });
    return place;
  }

  save(place: number, saved: SavedFixture): void {
    this.set(place, { id: this.idAt(place), saved: pack(saved) });
  }

  delete(place: number): void {
    const { id, saved } = this.at(place);
    this.bytes -= saved?.length ?? 0;
    this.records.delete(place);
    this.places.delete(id);
  }

  private at(place: number): FixtureRecord {
    return this.records.get(place) as FixtureRecord;
  }

  private set(place: number, record: FixtureRecord): void {
    this.bytes += (record.saved?.length ?? 0) - (this.records.get(place)?.saved?.length ?? 0);
    this.records.set(place, record);
    this.places.set(record.id, place);
  }
}
