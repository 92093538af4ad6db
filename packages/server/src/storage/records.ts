/** The bytes of stored snapshots, log entries and checkpoints. `docs/hosts/storage.md` lays them out. */
import { crc32 } from 'node:zlib';
import { packTransient, unpack } from '@spillway/shared/packing';
import { Refusal } from '@spillway/shared/refusal';
import { RULES_VERSION } from '@spillway/shared/water/units';
import type { StoredBytes } from './database/schema';

/** The version rises with any change to what is stored. Format 2 only adds commands and optional fields to format 1. */
const FORMAT_VERSION = 2;
const CHECKSUM_BYTES = 4;

interface Envelope<Content> {
  format: number;
  /** The rules version that wrote the record. An image inside it may be older, and has its own. */
  rules: number;
  content: Content;
}

export function encodeRecord(content: unknown, format = FORMAT_VERSION): Buffer {
  const packed = packTransient({ format, rules: RULES_VERSION, content } satisfies Envelope<unknown>);
  const record = Buffer.concat([Buffer.alloc(CHECKSUM_BYTES), packed]);
  record.writeUInt32BE(crc32(packed));
  return record;
}

export function asBuffer(bytes: StoredBytes): Buffer {
  if (bytes instanceof Uint8Array) return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  // Damage can turn a value in SQLite into one of another type.
  return Buffer.from(String(bytes));
}

export function isIntact(bytes: StoredBytes): boolean {
  const record = asBuffer(bytes);
  return record.length > CHECKSUM_BYTES && record.readUInt32BE() === crc32(record.subarray(CHECKSUM_BYTES));
}

/** Returns a record's content, or undefined if the record is damaged. */
export function decodeRecord<Content>(bytes: StoredBytes): Content | undefined {
  if (!isIntact(bytes)) return undefined;
  const { buffer, byteOffset, length } = asBuffer(bytes).subarray(CHECKSUM_BYTES);
  // Unpacking a Buffer would give Buffers, whose `slice` makes no copy, so a plain array is passed.
  const { format, content } = unpack(new Uint8Array(buffer, byteOffset, length)) as Envelope<Content>;
  if (format > FORMAT_VERSION) {
    throw new Refusal(`This is stored in format ${format}, which needs a newer version of Spillway.`);
  }
  return content;
}
