/** Decodes a file off the page's thread. The decoders are loaded only in this worker. */
import { sourceOfBlob } from '@spillway/shared/formats/byte-source';
import { type FileContent, loadFile, notesOf, readFiles } from '@spillway/shared/formats/files';
import type { Encoding, Heightmap } from '@spillway/shared/formats/heightmap/heightmap';
import { LIMITS } from '@spillway/shared/limits';
import type { Area } from '@spillway/shared/terrain/fetch/area';
import { joinArea } from '@spillway/shared/terrain/fetch/join-area';
import type { TileSource } from '@spillway/shared/terrain/fetch/tile-source';
import { modelFromHeightmap, surveyHeightmap } from '@spillway/shared/terrain/import/heightmap';
import { earthlikeSea } from '@spillway/shared/terrain/import/planet-map';
import type { LandSurvey } from '@spillway/shared/terrain/import/survey';
import type { Vec3 } from '@spillway/shared/vector';
import { cutModel, type Model } from '@spillway/shared/voxels/model';
import { expose, transfer } from 'comlink';
import type { ImportOptions } from '../session/requests';
import { fetchTile } from './fetch-tile';
import { LargeMap, PART_PIXELS } from './large-map';
import { type Thumbnail, thumbnailOfMap, thumbnailOfModel, thumbnailOfPlanet } from './thumbnail';

export type FileSummary = Shape & { notes: string[] };

type Shape =
  /**
   * `planetSea` is the sea level to offer first if the map is imported as a whole planet. Of a large map, only the
   * chosen part is uploaded.
   */
  | {
      kind: 'heightmap';
      map: Omit<Heightmap, 'values'>;
      planetSea: number;
      isLarge: boolean;
      thumbnail: Thumbnail;
    }
  | { kind: 'model' | 'world' | 'planet'; size: Vec3; thumbnail: Thumbnail };

let opened: Exclude<FileContent, { kind: 'world' }>;
let large: LargeMap | null = null;

const api = {
  async open(file: File, encoding?: Encoding, tile?: string): Promise<FileSummary> {
    const files = [await loadFile(file.name, sourceOfBlob(file))];
    const isPastUpload = file.size > LIMITS.fileBytes;
    const content = await readFiles(files, {
      encoding,
      tile,
      maxPixels: isPastUpload ? PART_PIXELS : undefined,
    });
    const isLarge = content.kind === 'heightmap' && (isPastUpload || content.map.thinnedFrom);
    large = isLarge ? new LargeMap(files, content.map) : null;
    const notes = notesOf(content);
    if (content.kind === 'heightmap') {
      opened = content;
      const map = large?.describe() ?? { ...content.map, values: undefined };
      const planetSea = map.inMetres ? 0 : earthlikeSea(content.map);
      return {
        kind: 'heightmap',
        map,
        planetSea,
        isLarge: large !== null,
        notes,
        thumbnail: thumbnailOfMap(content.map),
      };
    }
    if (content.kind === 'world' && content.world.grid.globe) {
      const { globe, size } = content.world.grid;
      return { kind: 'planet', size, notes, thumbnail: thumbnailOfPlanet(content.world, globe) };
    }
    const model = content.kind === 'model' ? content.model : modelOfWorld(content.world);
    opened = { kind: 'model', model };
    return { kind: content.kind, size: model.size, notes, thumbnail: thumbnailOfModel(model) };
  },

  /** Returns the heights of an area as a GeoTIFF. */
  fetchArea: (source: TileSource, area: Area) => joinArea(area, (tile) => fetchTile(source, tile)),

  /** Works out the flat world that the heightmap which was opened last would make. */
  async survey(options: ImportOptions): Promise<LandSurvey | null> {
    return opened.kind === 'heightmap' ? surveyHeightmap(...(await partFor(opened.map, options))) : null;
  },

  /** Returns the file that was opened last as a model. */
  async toModel(options: ImportOptions): Promise<Model> {
    const model =
      opened.kind === 'model' ? opened.model : modelFromHeightmap(...(await partFor(opened.map, options)));
    return transfer(model, [model.cells.buffer]);
  },

  /** Returns what to upload in place of a very large map, or null if the file itself should be sent. */
  uploadFor: async (options: ImportOptions) => (await large?.uploadFor(options)) ?? null,
};

async function partFor(map: Heightmap, options: ImportOptions): Promise<[Heightmap, ImportOptions]> {
  return (await large?.partFor(options)) ?? [map, options];
}

function modelOfWorld({
  voxels,
  palette,
  grid: { size },
}: (FileContent & { kind: 'world' })['world']): Model {
  return cutModel(voxels, palette, [
    [0, 0, 0],
    [size[0] - 1, size[1] - 1, size[2] - 1],
  ]);
}

export type FileWorker = typeof api;

expose(api);
