/** What the text formats share: the encodings that editors save, and the ways in which a number or a gap is spelt. */
import { strFromU8 } from 'fflate';

/** What GDAL, GRASS, R, Python, spreadsheets and the C library of Windows write for a missing value. */
const GAP =
  /^([+-]?(nan(\(\w*\))?|inf(inity)?|1[.,]#(inf|ind|[qs]nan)\d*)|null|none|nil|no_?data|na|#?n\/a|\*|-+|)$/i;

/** Decodes UTF-8, or UTF-16 with a byte order mark. It drops the Ctrl-Z or the zeros that end some old files. */
export function decodeText(bytes: Uint8Array): string {
  const lowByte =
    bytes[0] === 0xff && bytes[1] === 0xfe ? 0 : bytes[0] === 0xfe && bytes[1] === 0xff ? 1 : null;
  // Numbers and keywords are ASCII, so the low byte of each UTF-16 unit is enough.
  const narrow =
    lowByte === null
      ? bytes
      : new Uint8Array((bytes.length >> 1) - 1).map((_, i) => bytes[2 * i + 2 + lowByte]);
  let end = narrow.length;
  while (end > 0 && narrow[end - 1] <= 0x20) end--;
  return strFromU8(narrow.subarray(0, end));
}

/** Reads a number, which may have a decimal comma. Returns NaN for a gap, and undefined for any other word. */
export function numberFrom(word: string): number | undefined {
  const value = word === '' ? NaN : Number(word.replace(',', '.'));
  if (Number.isFinite(value)) return value;
  return GAP.test(word) ? NaN : undefined;
}
