import { strFromU8 } from 'fflate';
import type { Entry } from './entry';

const BLOCK_BYTES = 512;
const MAX_NAME_BYTES = 4096;

/** Lists the plain files of a tar archive, with the long names of GNU and of pax. */
export function* tarEntries(bytes: Uint8Array): Generator<Entry> {
  const textAt = (at: number, length: number): string =>
    strFromU8(bytes.subarray(at, at + length)).split('\0')[0];
  let longName: string | undefined;
  for (let at = 0; at < bytes.length && bytes[at] !== 0;) {
    const [start, size, type] = [at + BLOCK_BYTES, parseInt(textAt(at + 124, 12), 8), textAt(at + 156, 1)];
    if (!(size >= 0 && start + size <= bytes.length)) throw new Error('it ends too soon');
    if (type === 'L' || type === 'x') {
      const text = textAt(start, Math.min(size, MAX_NAME_BYTES));
      longName = type === 'L' ? text : /^\d+ path=(.*)$/m.exec(text)?.[1];
    } else {
      const folder = textAt(at + 257, 6) === 'ustar' ? textAt(at + 345, 155) : '';
      const name = longName ?? (folder && `${folder}/`) + textAt(at, 100);
      if (type === '0' || type === '') yield { name, open: () => bytes.subarray(start, start + size) };
      longName = undefined;
    }
    at = start + Math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES;
  }
}
