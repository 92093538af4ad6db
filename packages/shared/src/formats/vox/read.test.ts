import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../mix';
import { Refusal } from '../../refusal';
import { chunk, group, ints, model, pairs, shape, transform, voxFile } from '../../testing/vox';
import { materialOf } from '../../voxels/palette';
import { readVox } from './read';

/** Each voxel as "x y z value" in MagicaVoxel's axes, from the corner of the box: east, north and up. */
function voxelsOf(bytes: Uint8Array): string[] {
  const { size, cells } = readVox(bytes);
  const [width, height, depth] = size;
  const found: string[] = [];
  for (let i = 0; i < cells.length; i++) {
    if (cells[i] === 0) continue;
    const [x, up, south] = [Math.floor(i / height) % width, i % height, Math.floor(i / (height * width))];
    found.push([x, depth - 1 - south, up, cells[i]].join(' '));
  }
  return found.sort();
}

const dot = (color: number) => model([1, 1, 1], [0, 0, 0, color]);
/** A model with arms of three lengths, each with its own colour at the tip. */
const TRIPOD = model([2, 3, 4], [0, 0, 0, 1], [1, 0, 0, 2], [0, 2, 0, 3], [0, 0, 3, 4]);
const TRIPOD_VOXELS = ['0 0 0 1', '0 0 3 4', '0 2 0 3', '1 0 0 2'];
const placed = (frame: Record<string, string>) => voxFile(TRIPOD, transform(0, 1, frame), shape(1, 0));

describe('a model', () => {
  test('stands upright and is not mirrored: x stays, z becomes y, and y becomes −z', () => {
    const { size, cells } = readVox(voxFile(TRIPOD));
    const at = (x: number, y: number, z: number) => cells[(z * 2 + x) * 4 + y];
    expect(size).toEqual([2, 4, 3]);
    expect([at(0, 0, 2), at(1, 0, 2), at(0, 0, 0), at(0, 3, 2)]).toEqual([1, 2, 3, 4]);
  });

  test('keeps both far corners of a 256-cube', () => {
    expect(voxelsOf(voxFile(model([256, 256, 256], [0, 0, 0, 1], [255, 255, 255, 2])))).toEqual([
      '0 0 0 1',
      '255 255 255 2',
    ]);
  });

  test('is cut to its voxels, and colour 0 is air', () => {
    expect(readVox(voxFile(model([9, 9, 9], [4, 5, 6, 7]))).size).toEqual([1, 1, 1]);
    expect(readVox(voxFile(transform(0, 1), group(1))).size).toEqual([0, 0, 0]);
  });

  test('of Slab6 has z down, 255 for air and colours of six bits', () => {
    const colors = new Array(768).fill(0).with(0, 63).with(4, 21);
    // Two columns along y, each two cells from the top down.
    const bytes = Uint8Array.from([...ints(1, 2, 2), 0, 255, 255, 1, ...colors]);
    expect(voxelsOf(bytes)).toEqual(['0 0 0 2', '0 1 1 1']);
    expect(readVox(bytes).palette.slice(0, 2)).toEqual([0xff0000, 0x005500]);
    expect(() => readVox(bytes.subarray(0, -1))).toThrow(/Slab6/);
  });
});

describe('the scene graph', () => {
  test('turns by the example in the specification, which takes (x, y, z) to (y, −z, −x)', () => {
    expect(voxelsOf(placed({ _r: String(1 | (2 << 2) | (1 << 5) | (1 << 6)) }))).toEqual([
      '0 0 1 4',
      '0 3 0 2',
      '0 3 1 1',
      '2 3 1 3',
    ]);
  });

  test('mirrors about the corner at half the size, rounded down', () => {
    const bar = model([3, 1, 1], [0, 0, 0, 1], [2, 0, 0, 2]);
    const scene = [group(0, 1, 2), transform(1, 3), transform(2, 3, { _r: '20', _t: '0 1 0' }), shape(3, 0)];
    // The bar spans −1 to 2, and its mirror image −2 to 1.
    expect(voxelsOf(voxFile(bar, ...scene))).toEqual(['0 1 0 2', '1 0 0 1', '2 1 0 1', '3 0 0 2']);
  });

  test('applies the rotation of a group to the positions of its clones', () => {
    const quarterTurn = { _r: String(1 | (1 << 4)) };
    const scene = [
      transform(0, 1, quarterTurn),
      group(1, 2, 3),
      transform(2, 4),
      transform(3, 4, { _t: '300 7 0' }),
      shape(4, 0),
    ];
    expect(voxelsOf(voxFile(dot(1), ...scene))).toEqual(['0 300 0 1', '7 0 0 1']);
  });

  test('lets the later of two models in one place win', () => {
    expect(voxelsOf(voxFile(dot(1), dot(2), group(0, 2, 1), shape(1, 0), shape(2, 1)))).toEqual(['0 0 0 1']);
  });

  test('leaves out hidden nodes and layers, with all that is under them', () => {
    const file = voxFile(
      ...[dot(1), dot(2), group(0, 1, 2, 3), transform(1, 4), shape(4, 0), group(5, 6), shape(6, 1)],
      transform(2, 5, { _t: '1 0 0' }, { hidden: true }),
      transform(3, 5, { _t: '2 0 0' }, { layer: 7 }),
      chunk('LAYR', ints(0), pairs({ _hidden: '0' }), ints(-1)),
      chunk('LAYR', ints(7), pairs({ _hidden: '1' }), ints(-1)),
    );
    expect(voxelsOf(file)).toEqual(['0 0 0 1']);
  });

  test('shows frame 0 of an animation, old or new', () => {
    expect(voxelsOf(voxFile(chunk('PACK', ints(2)), dot(1), dot(2)))).toEqual(['0 0 0 1']);
    const moving = transform(2, 3, [
      { _f: '16', _t: '9 0 0' },
      { _f: '7', _t: '4 0 0' },
    ]);
    const swapping = chunk('nSHP', ints(3, 0, 2), ints(0), pairs({ _f: '5' }), ints(1), pairs({ _f: '0' }));
    expect(voxelsOf(voxFile(dot(1), dot(2), group(0, 1, 2), shape(1, 0), moving, swapping))).toEqual([
      '0 0 0 1',
      '4 0 0 2',
    ]);
  });
});

describe('the palette', () => {
  const RGBA = chunk('RGBA', ...Array.from({ length: 256 }, (_, i) => [i, 2, 3, 255]));

  test('is that of the specification if the file has none', () => {
    const { palette } = readVox(voxFile(dot(1)));
    expect(palette).toHaveLength(255);
    expect([1, 2, 7, 37, 215, 216, 226, 236, 246, 255].map((index) => palette[index - 1])).toEqual([
      0xffffff, 0xffffcc, 0xffccff, 0xccffff, 0x000033, 0xee0000, 0x00ee00, 0x0000ee, 0xeeeeee, 0x111111,
    ]);
  });

  test('has the order that the editor shows, and each colour keeps its voxels and its material', () => {
    const order = Array.from({ length: 256 }, (_, slot) => (slot + 1) & 255)
      .with(0, 9)
      .with(8, 1);
    for (const map of [order, ints(...order)]) {
      const { palette, cells } = readVox(
        voxFile(dot(9), RGBA, chunk('IMAP', map), chunk('MATL', ints(9), pairs({ _type: '_metal' }))),
      );
      expect([cells[0], palette[0], palette[1], palette[8]]).toEqual([1, 0x2080203, 0x010203, 0x000203]);
    }
  });

  test('takes the nearest of the four materials', () => {
    const kinds = ['_diffuse', '_glass', '_metal', '_emit', '_media'].map((_type) => pairs({ _type }));
    kinds.push(pairs({ _type: '_blend', _metal: '0.2', _trans: '0.7' }), pairs({ _type: '_blend' }));
    const file = voxFile(
      dot(1),
      ...kinds.map((kind, i) => chunk('MATL', ints(i + 1), kind)),
      chunk('MATT', ints(8, 3, 0, 0)),
    );
    expect(readVox(file).palette.slice(0, 8).map(materialOf).join(' ')).toBe(
      'matte glass metal glow glass glass matte glow',
    );
  });
});

describe('what other writers do changes nothing', () => {
  const withMainLength = (length: number) =>
    Uint8Array.from([...voxFile(TRIPOD)].toSpliced(16, 4, ...ints(length)));
  test.each([
    ['a MAIN of no length', withMainLength(0)],
    ['a MAIN that is too short', withMainLength(24)],
    ['padding at the end', Uint8Array.from([...voxFile(TRIPOD), ...new Array(30).fill(0)])],
    ['a chunk of their own', voxFile(chunk('goxl', [1, 2, 3]), TRIPOD)],
    ['a size that is too small', voxFile(TRIPOD.toSpliced(12, 12, ...ints(1, 2, 3)))],
    [
      'a reserved field in use, and no frames',
      voxFile(TRIPOD, transform(0, 1, [], { reserved: 0 }), shape(1, 0)),
    ],
    ['a shape with no models', voxFile(TRIPOD, group(0, 1, 2), shape(1), shape(2, 0))],
    ['a root that is not node 0', voxFile(TRIPOD, transform(1, 2), shape(2, 0))],
    ['loose text', placed({ _t: ' 1.0  -2 3\0', _r: '4\0' })],
  ])('%s', (_, bytes) => expect(voxelsOf(bytes)).toEqual(TRIPOD_VOXELS));
});

describe('a refusal names the cause', () => {
  const doubling = (levels: number) => [
    ...Array.from({ length: levels }, (_, i) => group(i, i + 1, i + 1)),
    shape(levels, 0),
  ];
  const crowd = model([1, 1, 1], ...new Array(5000).fill([0, 0, 0, 1]));
  test.each([
    ['another format', Uint8Array.of(137, 80, 78, 71), /not a \.vox file/],
    ['a cycle', voxFile(dot(1), transform(0, 1), group(1, 0)), /cycle/],
    ['clones of clones', voxFile(dot(1), ...doubling(60)), /over 100,000 nodes/],
    ['clones of a large model', voxFile(crowd, ...doubling(14)), /81,920,000 voxels; the limit/],
    ['deep nesting', voxFile(...Array.from({ length: 300 }, (_, i) => group(i, i + 1))), /nested over 256/],
    ['a missing node', voxFile(group(0, 5)), /node 5, which is missing/],
    ['a missing model', voxFile(dot(1), shape(0, 1)), /model 1, which is missing/],
    ['a false rotation', placed({ _r: '5' }), /5 is not a rotation/],
    ['a false translation', placed({ _t: '1 2' }), /translation/],
    ['gigabytes of chunk', voxFile(dot(1).toSpliced(4, 4, ...ints(3e9))), /claims 3,000,000,032 bytes/],
    [
      'gigabytes of voxels',
      voxFile(dot(1).toSpliced(36, 4, ...ints(1e9))),
      /XYZI chunk claims 4,000,000,000/,
    ],
    ['gigabytes of children', voxFile(chunk('nGRP', ints(0, 0, 1e9))), /1,000,000,000 entries/],
    ['a giant size', voxFile(model([1e6, 1e6, 1e6])), /1,000,000 × 1,000,000/],
    [
      'too wide a scene',
      voxFile(dot(1), group(0, 1, 2), transform(1, 2, { _t: '1399 0 0' }), shape(2, 0)),
      'This model is 1,400 voxels wide; the limit is 1,024.',
    ],
  ])('%s', (_, bytes, cause) => {
    expect(() => readVox(bytes)).toThrow(Refusal);
    expect(() => readVox(bytes)).toThrow(cause);
  });

  test('a flood of empty chunks', () => {
    const bytes = new Uint8Array(20 + 12 * 500_001);
    bytes.set(voxFile());
    expect(() => readVox(bytes)).toThrow(/over 500,000 chunks/);
  });

  const whole = placed({ _r: '17', _t: '1 2 3' });

  test('a file that ends anywhere short of its end', () => {
    for (let length = 4; length < whole.length; length++)
      expect(() => readVox(whole.subarray(0, length))).toThrow(/cut short/);
  });

  test('no changed byte gives any other error', () => {
    const random = seededRandom(1);
    const errors = Array.from({ length: 1000 }, (_, i) => {
      try {
        readVox(whole.with(i % whole.length, random() * 256));
        return [];
      } catch (error) {
        return [(error as Error).name];
      }
    });
    expect(new Set(errors.flat())).toEqual(new Set(['Refusal']));
  });
});

test('voxels of colour index 0 are kept, in a colour that no other voxel has', () => {
  const { cells, notes } = readVox(voxFile(model([2, 1, 1], [0, 0, 0, 0], [1, 0, 0, 1])));
  expect([...cells]).toEqual([2, 1]);
  expect(notes).toEqual([expect.stringMatching(/One voxel has the colour index 0/)]);
});
