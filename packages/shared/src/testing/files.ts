/** Small input files for the tests of the readers. */
import { strToU8 } from 'fflate';
import { type InputFile, readFiles, type ReadOptions } from '../formats/files';
import type { Heightmap } from '../formats/heightmap/heightmap';

export function textFile(name: string, text: string): InputFile {
  return { name, bytes: strToU8(text) };
}

/** An .asc grid with its south-west corner at `x` and `y`, far from any longitude. */
export function ascFile(name: string, rows: number[][], { x = 0, y = 0, cell = 10 } = {}): InputFile {
  const header = `ncols ${rows[0].length} nrows ${rows.length} xllcorner ${500_000 + x} yllcorner ${4_000_000 + y} cellsize ${cell}`;
  return textFile(name, [header, ...rows.map((row) => row.join(' '))].join('\n'));
}

export async function readMap(files: InputFile[], options?: ReadOptions): Promise<Heightmap> {
  const content = await readFiles(files, options);
  if (content.kind !== 'heightmap') throw new Error(`The files hold a ${content.kind}.`);
  return content.map;
}

export function rowsOf({ width, height, values }: Heightmap): number[][] {
  return Array.from({ length: height }, (_, row) => [...values.subarray(row * width, (row + 1) * width)]);
}
