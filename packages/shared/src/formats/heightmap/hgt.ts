/**
 * SRTM's .hgt: big-endian 16-bit metres, row by row from the north, with no header. The name gives the south-west corner
 * of its square degree. The outer samples lie on the square's edges, so neighbouring tiles share a row.
 */
import { formatCount, Refusal } from '../../refusal';
import { cropPlace, northUpPlace, WGS_84 } from '../../world/place';
import { baseNameOf, extensionOf, type InputFile } from '../input-file';
import { sizeAtLatitude, UNKNOWN_SIZE } from './georeferencing';
import { type Crop, type Heightmap, rangeOf } from './heightmap';
import type { MapSource } from './source';

/** The sizes that are published: 3″, 1″, and 1″ with half the columns near the poles. */
const SHAPES = [
  [1201, 1201],
  [3601, 3601],
  [1801, 3601],
];
const VOID = -32768;

function publishedShapeOf({ length }: Uint8Array): number[] | undefined {
  return SHAPES.find(([width, height]) => 2 * width * height === length);
}

export function isHgt({ name, bytes }: InputFile): boolean {
  return extensionOf(name) === 'hgt' || (extensionOf(name) === '' && publishedShapeOf(bytes) !== undefined);
}

export function openHgt({ name, bytes }: InputFile): MapSource {
  const side = Math.sqrt(bytes.length / 2);
  const [width, height] = publishedShapeOf(bytes) ?? [side, side];
  if (!Number.isInteger(width) || width < 2 || width > 7201) {
    throw new Refusal(
      `This .hgt tile is cut short or damaged: its ${formatCount(bytes.length)} bytes make no square, such as 1,201 or 3,601 heights a side.`,
    );
  }
  const [east, south] = [1 / (width - 1), 1 / (height - 1)];
  const corner = cornerIn(name);
  const place =
    corner && northUpPlace(WGS_84, [corner[0] - east / 2, corner[1] + 1 + south / 2], [east, south]);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

  const read = ([left, top, across, down]: Crop): Heightmap => {
    const values = new Float32Array(across * down);
    for (let row = 0, i = 0; row < down; row++) {
      for (let column = 0; column < across; column++) {
        const value = view.getInt16(2 * ((top + row) * width + left + column));
        values[i++] = value === VOID ? NaN : value;
      }
    }
    const grid = { width: across, height: down, values };
    const map = { ...grid, ...rangeOf(grid), encoding: null, inMetres: true };
    if (!place) {
      const note =
        'An .hgt tile is placed by a name like N46E007.hgt. This one has none, so its scale is unknown.';
      return { ...map, ...UNKNOWN_SIZE, notes: [note] };
    }
    const latitude = corner[1] + 1 - (top + (down - 1) / 2) * south;
    return { ...map, ...sizeAtLatitude(east, south, latitude), place: cropPlace(place, left, top) };
  };
  return { width, height, place, decodedPixels: 0, read };
}

function cornerIn(name: string): [longitude: number, latitude: number] | undefined {
  const match = /([ns])(\d\d)_?([ew])(\d{3})(?!\d)/.exec(baseNameOf(name).toLowerCase());
  if (!match) return undefined;
  const latitude = Number(match[2]) * (match[1] === 's' ? -1 : 1);
  const longitude = Number(match[4]) * (match[3] === 'w' ? -1 : 1);
  return latitude >= -90 && latitude < 90 && Math.abs(longitude) <= 180 ? [longitude, latitude] : undefined;
}
