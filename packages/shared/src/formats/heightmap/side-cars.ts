/** The small files that place a map of the same name: a .prj for its coordinate system, and a world file for its pixels. */
import { Refusal } from '../../refusal';
import type { Transform } from '../../world/place';
import { extensionOf, type InputFile, withoutExtension } from '../input-file';
import { decodeText, numberFrom } from './text';

export const PNG_WORLD_FILES = ['pgw', 'pngw', 'wld'];
export const TIFF_WORLD_FILES = ['tfw', 'tifw', 'wld'];
export const SIDE_CAR_EXTENSIONS = [...new Set(['prj', ...PNG_WORLD_FILES, ...TIFF_WORLD_FILES])];
/** Both kinds are far shorter than this. */
const MAX_BYTES = 16 * 1024;

export interface SideCars {
  /** The text of the .prj file. */
  projection?: string;
  transform?: Transform;
}

export function isSideCar({ name }: InputFile): boolean {
  return SIDE_CAR_EXTENSIONS.includes(extensionOf(name));
}

/** Reads the side-cars of a file. A lone .prj serves every tile, and a lone world file serves a lone map. */
export function sideCarsOf(
  { name }: InputFile,
  sideCars: InputFile[],
  worldFiles: string[],
  isAlone: boolean,
): SideCars {
  const stems = [name, withoutExtension(name)].map((stem) => stem.toLowerCase());
  const find = (extensions: string[], takesAny: boolean): InputFile | undefined => {
    const files = sideCars.filter((file) => extensions.includes(extensionOf(file.name)));
    const own = files.find((file) => stems.includes(withoutExtension(file.name).toLowerCase()));
    return own ?? (takesAny && files.length === 1 ? files[0] : undefined);
  };
  const [projection, world] = [find(['prj'], true), find(worldFiles, isAlone)];
  return { projection: projection && textOf(projection), transform: world && transformIn(world) };
}

function textOf({ bytes }: InputFile): string {
  return decodeText(bytes.subarray(0, MAX_BYTES)).trim();
}

/** A world file gives the steps of a column and of a row, and then the middle of the first pixel. */
function transformIn(file: InputFile): Transform {
  const numbers = textOf(file)
    .split(/\s+/)
    .map((word) => numberFrom(word) ?? NaN);
  const [xByColumn, yByColumn, xByRow, yByRow, x, y] = numbers;
  if (!Number.isFinite(x + y) || !(Math.abs(xByColumn * yByRow - xByRow * yByColumn) > 0)) {
    throw new Refusal(`Its world file, ${file.name}, does not hold the six numbers that place a picture.`);
  }
  return [x - (xByColumn + xByRow) / 2, xByColumn, xByRow, y - (yByColumn + yByRow) / 2, yByColumn, yByRow];
}
