/** Replaces archives by the files in them. Nothing is written to a disk, so a path in an archive is only a name. */
import { LIMITS } from '../../limits';
import { formatCount, Refusal } from '../../refusal';
import { blame, hasSignature, type InputFile } from '../input-file';
import type { Entry } from './entry';
import { gzipEntries } from './gzip';
import { Inflater } from './inflate';
import { tarEntries } from './tar';
import { zipEntries } from './zip';

export interface UnpackedFile extends InputFile {
  /** The name for messages: that of the file that was given, and then that of the file inside it. */
  label: string;
  /** Whether it was one of the files in a zip or a tar, where files that hold no map are to be expected. */
  isMember: boolean;
}

/** Folders, what file managers leave behind, and the documents and indexes that come with elevation data. */
const LITTER =
  /[/\\]$|(^|[/\\])(__MACOSX[/\\]|\.[^/\\]*$|Thumbs\.db$|desktop\.ini$)|\.(pdf|html?|xml|xsd|xsl|md|rtf|docx?|ovr|rrd|aux|msk|qml|num|swb)$/i;
/** These formats are zips inside, and are better refused by their own names. */
const DOCUMENT = /\.(kmz|xlsx|ods|3mf|usdz|qgz|mcworld)$/i;

function entriesOf(file: InputFile): Iterable<Entry> | null {
  const { name, bytes } = file;
  if (hasSignature(bytes, 0, 'PK\x03\x04', 'PK\x05\x06'))
    return DOCUMENT.test(name) ? null : zipEntries(bytes);
  if (hasSignature(bytes, 257, 'ustar')) return tarEntries(bytes);
  return isGzip(bytes) ? gzipEntries(file) : null;
}

function isGzip(bytes: Uint8Array): boolean {
  return hasSignature(bytes, 0, '\x1f\x8b\x08');
}

export function unpack(files: readonly InputFile[]): UnpackedFile[] {
  const inflater = new Inflater();
  const unpacked: UnpackedFile[] = [];
  let count = 0;

  const add = (file: UnpackedFile, given: string, depth: number): void => {
    const entries = entriesOf(file);
    if (!entries) return void unpacked.push(file);
    if (depth === LIMITS.archiveDepth) {
      throw new Refusal(`This has archives nested over ${depth} deep, which is the limit. Unpack it first.`);
    }
    for (const entry of entries) {
      if (++count > LIMITS.archiveFiles) {
        throw new Refusal(`This holds over ${formatCount(LIMITS.archiveFiles)} files, which is the limit.`);
      }
      const name = withoutControls(entry.name);
      if (isGzip(file.bytes)) add({ ...file, name, bytes: entry.open(inflater) }, given, depth + 1);
      else if (!LITTER.test(name)) {
        add(
          { name, bytes: entry.open(inflater), label: `${given}: ${name}`, isMember: true },
          given,
          depth + 1,
        );
      }
    }
  };

  for (const file of files) {
    try {
      add({ ...file, label: file.name, isMember: false }, file.name, 0);
    } catch (error) {
      throw blame(file.name, error instanceof Refusal ? error : damaged(error as Error));
    }
  }
  return unpacked;
}

/** A name from an archive is printed in messages, where a control character could rewrite the terminal. */
function withoutControls(name: string): string {
  return name.slice(-256).replace(/\p{Cc}/gu, '?');
}

function damaged(cause: Error): Refusal {
  const reason = cause instanceof RangeError ? '' : ` (${cause.message})`;
  return new Refusal(`This archive is damaged or cut short${reason}. Download it again.`, { cause });
}
