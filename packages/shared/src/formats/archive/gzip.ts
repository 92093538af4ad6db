import { Gunzip, strFromU8 } from 'fflate';
import { extensionOf, type InputFile, withoutExtension } from '../input-file';
import type { Entry } from './entry';
import { checkCrc } from './inflate';

const [HAS_EXTRA, HAS_NAME] = [4, 8];

/** Returns the one file in a gzip. */
export function gzipEntries({ name, bytes }: InputFile): Entry[] {
  const hasName = (bytes[3] & (HAS_EXTRA | HAS_NAME)) === HAS_NAME;
  const storedName = hasName ? strFromU8(bytes.subarray(10, 266)).split('\0')[0] : name;
  const open: Entry['open'] = (inflater) => {
    const content = inflater.inflate(new Gunzip(), bytes);
    const trailer = new DataView(bytes.buffer, bytes.byteOffset + bytes.length - 8, 8);
    // The trailer is that of the last member, if several were concatenated.
    const lastBytes = trailer.getUint32(4, true);
    if (lastBytes > content.length) throw new Error('it ends too soon');
    checkCrc(content.subarray(content.length - lastBytes), trailer.getUint32(0, true));
    return content;
  };
  return [{ name: extensionOf(name) === 'gz' ? withoutExtension(name) : storedName, open }];
}
