/**
 * The fixtures that the history knows of. Each is a target of one cell, which says whether it is in the world, so a
 * fixture is undone by the same rule as a voxel. A fixture that is out of the world is kept here, to come back as it
 * left.
 */
import type { SavedFixture } from '../../fixtures/fixture';
import { pack, unpack } from '../../packing';
import { PALETTE_SIZE } from '../../voxels/palette';

interface FixtureRecord {
  id: string;
  /** A packed `SavedFixture`, from when it last left the world. */
  saved: Uint8Array | null;
}

export type StoredFixtureRecords = [target: number, record: FixtureRecord][];

/** The target numbers of fixtures come below those of the palette. */
const FIRST_TARGET = -PALETTE_SIZE - 1;

export function isFixtureTarget(target: number): boolean {
  return target <= FIRST_TARGET;
}

export class FixtureRecords {
  bytes = 0;
  /** A record is replaced whole, so a snapshot can share it. */
  private readonly records = new Map<number, FixtureRecord>();
  private readonly targets = new Map<string, number>();

  constructor(stored: StoredFixtureRecords = []) {
    for (const [target, record] of stored) this.set(target, record);
  }

  stored(): StoredFixtureRecords {
    return [...this.records];
  }

  targetOf(id: string): number | undefined {
    return this.targets.get(id);
  }

  idAt(target: number): string {
    return this.recordOf(target).id;
  }

  savedAt(target: number): SavedFixture {
    return unpack(this.recordOf(target).saved as Uint8Array) as SavedFixture;
  }

  /** Gives a fixture a free target number. */
  add(id: string): number {
    let target = FIRST_TARGET;
    while (this.records.has(target)) target--;
    this.set(target, { id, saved: null });
    return target;
  }

  save(target: number, saved: SavedFixture): void {
    this.set(target, { id: this.idAt(target), saved: pack(saved) });
  }

  delete(target: number): void {
    const { id, saved } = this.recordOf(target);
    this.bytes -= saved?.length ?? 0;
    this.records.delete(target);
    this.targets.delete(id);
  }

  private recordOf(target: number): FixtureRecord {
    return this.records.get(target) as FixtureRecord;
  }

  private set(target: number, record: FixtureRecord): void {
    this.bytes += (record.saved?.length ?? 0) - (this.records.get(target)?.saved?.length ?? 0);
    this.records.set(target, record);
    this.targets.set(record.id, target);
  }
}
