/** The selections that this browser keeps on the shelf of stamps. */
import { inflateCells } from '@spillway/shared/edits/commands/stamp';
import { LIMITS } from '@spillway/shared/limits';
import { formatCount, Refusal } from '@spillway/shared/refusal';
import type { Vec3 } from '@spillway/shared/vector';
import type { Model } from '@spillway/shared/voxels/model';
import { deflateSync } from 'fflate';
import { storageKey } from './local-storage';

export interface KeptStamp {
  /** The stamp's number, which names it. */
  number: number;
  size: Vec3;
  palette: number[];
  /** The model's cells, deflated, in base64. */
  cells: string;
}

const KEY = storageKey('stamps');

/** Storage is read at every use, so that one tab never overwrites what another has kept. */
export function keptStamps(): KeptStamp[] {
  try {
    const stamps: unknown = JSON.parse(localStorage.getItem(KEY) ?? '[]');
    return (stamps as (KeptStamp | null)[]).filter((stamp): stamp is KeptStamp =>
      Number.isInteger(stamp?.number),
    );
  } catch {
    return [];
  }
}

/** Null if the stored stamp is damaged. */
export function modelOf(stamp: KeptStamp): Model | null {
  try {
    const { size, palette, cells } = stamp;
    const deflated = Uint8Array.from(atob(cells), (letter) => letter.charCodeAt(0));
    return { size, palette, cells: inflateCells('stamp', size, deflated, palette.length) };
  } catch {
    return null;
  }
}

/** Stores a model and returns its number, or throws a Refusal. */
export function keepStamp({ size, palette, cells }: Model): number {
  const { stamps: most, side, bytes } = LIMITS.shelf;
  const stamps = keptStamps();
  if (stamps.length >= most)
    throw new Refusal(`The shelf holds ${most} of your own stamps. Remove one first.`);
  if (Math.max(...size) > side)
    throw new Refusal(`That is ${size.join(' × ')} voxels; a stamp on the shelf has at most ${side} a side.`);
  const deflated = deflateSync(cells);
  if (deflated.length > bytes)
    throw new Refusal(
      `That has too much detail for the shelf: ${formatCount(deflated.length)} bytes, and the limit is ${formatCount(bytes)}.`,
    );
  const number = 1 + Math.max(0, ...stamps.map((stamp) => stamp.number));
  store([...stamps, { number, size, palette, cells: btoa(String.fromCharCode(...deflated)) }]);
  return number;
}

export function removeStamp(number: number): void {
  store(keptStamps().filter((stamp) => stamp.number !== number));
}

function store(stamps: KeptStamp[]): void {
  try {
    localStorage.setItem(KEY, JSON.stringify(stamps));
  } catch {
    throw new Refusal("This browser's storage is full or turned off, so the shelf cannot be changed.");
  }
}
