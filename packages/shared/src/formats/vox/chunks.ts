/** The container of a MagicaVoxel file: its chunks, and the integers, strings and dictionaries in them. */
import { strFromU8 } from 'fflate';
import { LIMITS } from '../../limits';
import { formatCount, Refusal } from '../../refusal';

export const VOX_SIGNATURE = 'VOX ';
const CHUNK_HEADER_BYTES = 12;
/** No key or value that Spillway reads is longer, so the rest of a string is never decoded. */
const TEXT_BYTES = 128;

export type Dictionary = ReadonlyMap<string, string>;

export function damagedVox(cause: string): Refusal {
  return new Refusal(`This .vox file is damaged: ${cause}.`);
}

/** Reads the content of one chunk from front to back, and refuses to read past it. */
export class VoxChunk {
  private at = 0;

  constructor(
    readonly id: string,
    private readonly content: Uint8Array,
    private readonly countRecords: (records: number) => void,
  ) {}

  get bytesLeft(): number {
    return this.content.length - this.at;
  }

  bytes(count: number): Uint8Array {
    if (count < 0 || count > this.bytesLeft) {
      throw damagedVox(
        `its ${this.id} chunk claims ${formatCount(count)} bytes where ${formatCount(this.bytesLeft)} are left`,
      );
    }
    return this.content.subarray(this.at, (this.at += count));
  }

  integer(): number {
    return integerAt(this.bytes(4), 0);
  }

  /** Reads a count, and then that many items. */
  list<Item>(readItem: () => Item): Item[] {
    const count = this.integer();
    if (count < 0 || count * 4 > this.bytesLeft) {
      throw damagedVox(`its ${this.id} chunk claims ${formatCount(count)} entries that it does not hold`);
    }
    this.countRecords(count);
    return Array.from({ length: count }, readItem);
  }

  dictionary(): Dictionary {
    return new Map(this.list(() => [this.text(), this.text()]));
  }

  /** Reads a string. Some writers include a closing zero, or pad with spaces. */
  private text(): string {
    return strFromU8(this.bytes(this.integer()).subarray(0, TEXT_BYTES), true).replaceAll('\0', '').trim();
  }
}

export function hasVoxSignature(bytes: Uint8Array): boolean {
  return idAt(bytes, 0) === VOX_SIGNATURE;
}

/** Yields the chunks in MAIN, in the order of the file. */
export function* chunksOf(bytes: Uint8Array): Generator<VoxChunk> {
  const cutShort = (needed: number): Refusal =>
    new Refusal(
      `This .vox file is cut short: it claims ${formatCount(needed)} bytes and has ` +
        `${formatCount(bytes.length)}. Save or download it again.`,
    );
  const first = 8 + CHUNK_HEADER_BYTES;
  if (bytes.length < first) throw cutShort(first);
  if (idAt(bytes, 8) !== 'MAIN') throw damagedVox('it has no MAIN chunk');
  const start = first + lengthAt(bytes, 12);
  const end = lengthAt(bytes, 16) > 0 ? start + lengthAt(bytes, 16) : Math.max(start, bytes.length);
  if (end > bytes.length) throw cutShort(end);

  let records = 0;
  const countRecords = (count: number): void => {
    if ((records += count) <= LIMITS.voxRecords) return;
    throw new Refusal(
      `This .vox file has over ${formatCount(LIMITS.voxRecords)} chunks and attributes, which is the limit.`,
    );
  };
  // Some writers understate the length of MAIN's children, so whole chunks past its end are read too. Padding there is
  // ignored.
  for (let at = start; at < bytes.length;) {
    const [id, content] = [idAt(bytes, at), at + CHUNK_HEADER_BYTES];
    const next = content + lengthAt(bytes, at + 4) + lengthAt(bytes, at + 8);
    if (at >= end && (next > bytes.length || !/^\w{4}$/.test(id))) return;
    if (next > bytes.length) throw cutShort(next);
    countRecords(1);
    yield new VoxChunk(id, bytes.subarray(content, content + lengthAt(bytes, at + 4)), countRecords);
    at = next;
  }
}

function idAt(bytes: Uint8Array, at: number): string {
  return strFromU8(bytes.subarray(at, at + 4), true);
}

/** Reads a little-endian integer. Bytes past the end read as 0. */
export function integerAt(bytes: Uint8Array, at: number): number {
  return bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
}

function lengthAt(bytes: Uint8Array, at: number): number {
  return integerAt(bytes, at) >>> 0;
}
