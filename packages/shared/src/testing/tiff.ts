/** Writes TIFF files straight from the specification, with a strip for each row. */

/** A tag's type, by TIFF's number for it, and its values. */
export type Field = [type: 2, text: string] | [type: 3 | 4 | 12, ...values: number[]];

export interface TiffOptions {
  rows: number[][];
  sample?: 'Uint8' | 'Uint16' | 'Int16' | 'Float32' | 'Float64';
  bigEndian?: boolean;
  compress?: (strip: Uint8Array) => Uint8Array;
  /** Extra fields, keyed by tag. They add to the fields that describe the rows, or replace them. */
  fields?: Record<number, Field>;
}

const TYPES = { 2: 'Uint8', 3: 'Uint16', 4: 'Uint32', 12: 'Float64' } as const;
type NumberType = NonNullable<TiffOptions['sample']> | (typeof TYPES)[keyof typeof TYPES];

const bitsOf = (type: NumberType): number => Number(type.replace(/\D/g, ''));

export function writeTiff({
  rows,
  sample = 'Float32',
  bigEndian,
  compress,
  fields,
}: TiffOptions): Uint8Array {
  const encode = (type: NumberType, ...values: number[]): number[] => {
    const step = bitsOf(type) / 8;
    const view = new DataView(new ArrayBuffer(values.length * step));
    values.forEach((value, i) => view[`set${type}`](i * step, value, !bigEndian));
    return [...new Uint8Array(view.buffer)];
  };
  const strips = rows
    .map((row) => Uint8Array.from(encode(sample, ...row)))
    .map((strip) => compress?.(strip) ?? strip);
  const directory: Record<number, Field> = {
    256: [4, rows[0].length],
    257: [4, rows.length],
    258: [3, bitsOf(sample)],
    259: [3, 1],
    262: [3, 1],
    273: [4, ...strips.map(() => 0)],
    277: [3, 1],
    278: [4, 1],
    279: [4, ...strips.map(({ length }) => length)],
    339: [3, 1 + 'UIF'.indexOf(sample[0])],
    ...fields,
  };
  const bytesOf = ([type, ...values]: Field): number[] =>
    type === 2
      ? [...`${values[0]}\0`].map((letter) => letter.charCodeAt(0))
      : encode(TYPES[type], ...(values as number[]));

  // The file holds the header, the directory, the values that are too long for their entries, and then the strips.
  const count = Object.keys(directory).length;
  const firstValue = 8 + 2 + 12 * count + 4;
  const long = Object.values(directory)
    .map(bytesOf)
    .filter(({ length }) => length > 4);
  let end = firstValue + long.flat().length;
  directory[273] = [4, ...strips.map(({ length }) => (end += length) - length)];
  const values: number[] = [];
  const entries = Object.entries(directory).flatMap(([tag, field]) => {
    const bytes = bytesOf(field);
    const word =
      bytes.length > 4 ? encode('Uint32', firstValue + values.length) : [...bytes, 0, 0, 0].slice(0, 4);
    if (bytes.length > 4) values.push(...bytes);
    const length = bytes.length / (bitsOf(TYPES[field[0]]) / 8);
    return [...encode('Uint16', Number(tag), field[0]), ...encode('Uint32', length), ...word];
  });
  return Uint8Array.from([
    ...encode('Uint16', bigEndian ? 0x4d4d : 0x4949, 42),
    ...encode('Uint32', 8),
    ...encode('Uint16', count),
    ...entries,
    ...encode('Uint32', 0),
    ...values,
    ...strips.flatMap((strip) => [...strip]),
  ]);
}
