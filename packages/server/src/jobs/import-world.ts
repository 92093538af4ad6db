/** Makes a world from a file. The command line and the server's worker share this. */
import { win32 } from 'node:path';
import { type FileContent, type InputFile, readFiles } from '@spillway/shared/formats/files';
import { ENCODINGS } from '@spillway/shared/formats/heightmap/heightmap';
import { cleanName } from '@spillway/shared/names';
import { nameSchema } from '@spillway/shared/parse';
import { Refusal } from '@spillway/shared/refusal';
import { worldFromModel } from '@spillway/shared/terrain/import/from-model';
import { heightmapOptionsSchema, worldFromHeightmap } from '@spillway/shared/terrain/import/heightmap';
import { optionsForPart } from '@spillway/shared/terrain/import/part';
import { takeImage, type WorldImage } from '@spillway/shared/world/image';
import type { Simulation } from '@spillway/shared/world/world';
import * as z from 'zod';

export const importOptionsSchema = z.strictObject({
  /** The file's name. It appears in messages, and names the world if `name` is not given. */
  file: z.string().min(1).max(1024),
  name: nameSchema.optional(),
  encoding: z.enum(ENCODINGS).optional(),
  /** Which tile of a web map a PNG is, as Z/X/Y. */
  tile: z.string().max(64).optional(),
  ...heightmapOptionsSchema.shape,
});

export type ImportOptions = z.output<typeof importOptionsSchema>;

const HEIGHTMAP_ONLY = {
  size: 'a size',
  relief: 'a height',
  crop: 'a crop',
  seaLevel: 'a sea level',
  metres: 'a scale in metres',
  breach: 'breaching',
  openEdges: 'opening the edges',
  soak: 'soaking',
  credit: 'a credit',
  planet: 'making a planet',
} satisfies Record<keyof typeof heightmapOptionsSchema.shape, string>;

/**
 * Reads the files, and returns their content with the options that are left to apply. A crop is applied as the map is
 * read, unless other options speak of the whole map.
 */
export async function readForImport(
  files: InputFile[],
  options: ImportOptions,
): Promise<[FileContent, ImportOptions]> {
  const { encoding, tile, metres, planet } = options;
  const crop = metres || planet ? undefined : options.crop;
  const content = await readFiles(files, { encoding, tile, crop });
  if (!crop && options.crop && !planet && content.kind === 'heightmap' && content.map.thinnedFrom) {
    const part = await readFiles(files, { encoding, tile, crop: options.crop });
    if (part.kind === 'heightmap')
      return [part, optionsForPart(options, content.map, part.map, options.crop)];
  }
  return [content, crop && content.kind === 'heightmap' ? { ...options, crop: undefined } : options];
}

export async function importWorld(bytes: Uint8Array, options: ImportOptions): Promise<WorldImage> {
  return buildImage(...(await readForImport([{ name: options.file, bytes }], options)));
}

/** Returns a live world and not an image, for a script that runs it in the same thread. */
export async function importSimulation(bytes: Uint8Array, options: ImportOptions): Promise<Simulation> {
  const world = worldOf(...(await readForImport([{ name: options.file, bytes }], options)));
  world.spec.name = options.name ?? world.spec.name;
  return world;
}

/** Imports an upload. Its pieces are joined here, in the worker, as joining a large file would stall the rooms' thread. */
export function importUpload(pieces: Uint8Array[], options: ImportOptions): Promise<WorldImage> {
  return importWorld(joinPieces(pieces), options);
}

function joinPieces(pieces: Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  // Emptying the list lets the pieces be freed before the file is decoded.
  for (const piece of pieces.splice(0)) {
    bytes.set(piece, offset);
    offset += piece.length;
  }
  return bytes;
}

export function buildImage(content: FileContent, options: ImportOptions): WorldImage {
  const image = takeImage(worldOf(content, options));
  const spec = image.header.charter;
  return {
    ...image,
    header: { ...image.header, charter: { ...spec, name: options.name ?? spec.name } },
  };
}

function worldOf(content: FileContent, options: ImportOptions): Simulation {
  const name = nameFrom(options.file);
  if (content.kind === 'heightmap') return worldFromHeightmap(content.map, { ...options, name });
  for (const [option, words] of Object.entries(HEIGHTMAP_ONLY)) {
    if (options[option as keyof typeof HEIGHTMAP_ONLY] === undefined) continue;
    throw new Refusal(
      `${options.file}: This is a ${content.kind}, and ${words} applies only to a heightmap.`,
    );
  }
  if (content.kind === 'model') return worldFromModel(content.model, name);
  // A file may hold a name that is no longer valid, and must still open.
  content.world.spec.name = cleanName(content.world.spec.name) || name;
  return content.world;
}

/** Makes a world's name from a file's. It parses the path by Windows's rules, which accept both kinds of slash. */
function nameFrom(file: string): string {
  return (
    cleanName(win32.parse(file.replace(/(\.\w+)\.(zip|gz)\b/i, '$1')).name.normalize()) || 'Imported world'
  );
}
