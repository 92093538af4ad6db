/** Inflates the contents of archives within a budget, whatever sizes the archives declare. */
import type { FlateStreamHandler } from 'fflate';
import { LIMITS } from '../../limits';
import { Refusal } from '../../refusal';
import { SLICE_BYTES } from '../inflated-length';
import { joinBytes } from '../input-file';

interface Stream {
  ondata: FlateStreamHandler;
  push(slice: Uint8Array, isLast: boolean): void;
}

/** One of these serves all the archives of an import, so that nested and overlapping entries share one limit. */
export class Inflater {
  private bytesLeft: number = LIMITS.decodedBytes;

  spend(bytes: number): void {
    if ((this.bytesLeft -= bytes) >= 0) return;
    throw new Refusal(
      `This unpacks to over ${LIMITS.decodedBytes / (1024 * 1024)} MB, which is the limit. ` +
        'Unpack it, and use only the files that you need.',
    );
  }

  inflate(stream: Stream, packed: Uint8Array): Uint8Array {
    const parts: Uint8Array[] = [];
    stream.ondata = (part) => {
      this.spend(part.length);
      parts.push(part);
    };
    for (let at = 0; at < packed.length; at += SLICE_BYTES) {
      stream.push(packed.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= packed.length);
    }
    return joinBytes(parts);
  }
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/** Checks the CRC-32 of zip and gzip, which fflate does not. Damage would otherwise pass for heights. */
export function checkCrc(bytes: Uint8Array, expected: number): void {
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = CRC_TABLE[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  if (~crc >>> 0 !== expected) throw new Error('a checksum is wrong');
}
