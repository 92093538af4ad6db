/** The bytes of stored snapshots and log entries. `docs/storage.md` lays them out. */
import { pack, unpack } from '@spillway/shared/packing';
import { Refusal } from '@spillway/shared/refusal';
import { RULES_VERSION } from '@spillway/shared/water/units';

/** Rises with any change to what is stored. `decodeRecord` then has to upgrade each earlier format. */
const FORMAT_VERSION = 1;

interface Envelope<Content> {
  format: number;
  /** The arithmetic that it was written under. Any opens, as stored water is only amounts and flows. */
  rules: number;
  content: Content;
}

export function encodeRecord(content: unknown): Uint8Array {
  // The driver binds only a Buffer as a blob.
  return Buffer.from(
    pack({ format: FORMAT_VERSION, rules: RULES_VERSION, content } satisfies Envelope<unknown>).buffer,
  );
}

export function decodeRecord<Content>(bytes: ArrayBuffer): Content {
  const { format, content } = unpack(new Uint8Array(bytes)) as Envelope<Content>;
  if (format !== FORMAT_VERSION) {
    throw new Refusal(`This world is stored in format ${format}, which needs a newer version of Spillway.`);
  }
  return content;
}
