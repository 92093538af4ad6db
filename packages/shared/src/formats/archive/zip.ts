/**
 * Lists a zip file from its central directory. fflate's own reader trusts the declared sizes and skips the checksums,
 * so only its inflater is used.
 */
import { Inflate, strFromU8 } from 'fflate';
import { Refusal } from '../../refusal';
import type { Entry } from './entry';
import { checkCrc } from './inflate';

const [DIRECTORY_ENTRY, DIRECTORY_END, ZIP64_LOCATOR] = [0x02014b50, 0x06054b50, 0x07064b50];
const [STORED, DEFLATED] = [0, 8];
const OTHER_METHODS: Partial<Record<number, string>> = {
  9: 'Deflate64',
  12: 'bzip2',
  14: 'LZMA',
  93: 'Zstandard',
};
/** A 32-bit field holds this if its true value is in the entry's Zip64 field. */
const IN_ZIP64 = 0xffffffff;
const MAX_COMMENT_BYTES = 65535;

export function* zipEntries(bytes: Uint8Array): Generator<Entry> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const u16 = (at: number): number => view.getUint16(at, true);
  const u32 = (at: number): number => view.getUint32(at, true);
  const u64 = (at: number): number => Number(view.getBigUint64(at, true));

  let end = bytes.length - 22;
  while (end >= 0 && u32(end) !== DIRECTORY_END)
    end = bytes.length - end > MAX_COMMENT_BYTES + 22 ? -1 : end - 1;
  if (end < 0) throw new Error('its list of files is missing');
  const isZip64 = end >= 20 && u32(end - 20) === ZIP64_LOCATOR;
  let at = isZip64 ? u64(u64(end - 12) + 48) : u32(end + 16);

  for (let left = isZip64 ? u64(u64(end - 12) + 32) : u16(end + 10); left > 0; left--) {
    if (u32(at) !== DIRECTORY_ENTRY) throw new Error('its list of files makes no sense');
    const [isEncrypted, method, crc] = [u16(at + 8) & 1, u16(at + 10), u32(at + 16)];
    const extras = at + 46 + u16(at + 28);
    const name = strFromU8(bytes.subarray(at + 46, extras));
    const comment = extras + u16(at + 30);
    let zip64 = extras;
    while (zip64 < comment && u16(zip64) !== 1) zip64 += 4 + u16(zip64 + 2);
    const [, packedBytes, header] = [u32(at + 24), u32(at + 20), u32(at + 42)].map((value) =>
      value === IN_ZIP64 ? u64((zip64 += 8) - 4) : value,
    );
    at = comment + u16(at + 32);
    yield {
      name,
      open(inflater) {
        if (isEncrypted) throw new Refusal('This zip has a password. Unpack it, and use the files inside.');
        if (method !== STORED && method !== DEFLATED) {
          throw new Refusal(
            `This zip is packed with ${OTHER_METHODS[method] ?? `method ${method}`}. Unpack it, and use the files inside.`,
          );
        }
        const start = header + 30 + u16(header + 26) + u16(header + 28);
        const packed = bytes.subarray(start, start + packedBytes);
        const content = method === STORED ? packed : inflater.inflate(new Inflate(), packed);
        // Entries may overlap, so the work on one that yields little is counted too.
        inflater.spend(method === STORED ? packed.length : Math.max(0, packed.length - content.length));
        checkCrc(content, crc);
        return content;
      },
    };
  }
}
