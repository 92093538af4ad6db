/** Builds .vox files from the specification, independently of the writer under test. */

export type Bytes = number[];
type Pairs = Record<string, string>;

export const ints = (...values: number[]): Bytes =>
  values.flatMap((value) => [0, 8, 16, 24].map((shift) => (value >> shift) & 255));

const text = (value: string): Bytes => [...value].map((letter) => letter.charCodeAt(0));

export const pairs = (values: Pairs): Bytes => [
  ...ints(Object.keys(values).length),
  ...Object.entries(values)
    .flat()
    .flatMap((value) => [...ints(value.length), ...text(value)]),
];

export function chunk(id: string, ...fields: Bytes[]): Bytes {
  const content = fields.flat();
  return [...text(id), ...ints(content.length, 0), ...content];
}

export function voxFile(...chunks: Bytes[]): Uint8Array {
  const children = chunks.flat();
  return Uint8Array.from([
    ...text('VOX '),
    ...ints(200),
    ...text('MAIN'),
    ...ints(0, children.length),
    ...children,
  ]);
}

/** Each voxel is x, y, z and a colour index. */
export function model(size: number[], ...voxels: number[][]): Bytes {
  return [...chunk('SIZE', ints(...size)), ...chunk('XYZI', ints(voxels.length), voxels.flat())];
}

export function transform(
  id: number,
  child: number,
  frames: Pairs | Pairs[] = {},
  { hidden = false, layer = 0, reserved = -1 } = {},
): Bytes {
  const list = [frames].flat();
  const attributes = pairs(hidden ? { _hidden: '1' } : {});
  return chunk('nTRN', ints(id), attributes, ints(child, reserved, layer, list.length), ...list.map(pairs));
}

export function group(id: number, ...children: number[]): Bytes {
  return chunk(
    'nGRP',
    ints(id, 0, children.length),
    children.flatMap((child) => ints(child)),
  );
}

export function shape(id: number, ...models: number[]): Bytes {
  return chunk('nSHP', ints(id, 0, models.length), ...models.map((each) => ints(each, 0)));
}
