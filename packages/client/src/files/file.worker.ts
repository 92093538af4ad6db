/** Decodes a file off the page's thread. The decoders are loaded only in this worker. */
import { checkFileSize, type FileContent, notesOf, readFile } from '@spillway/shared/formats/files';
import type { Encoding, Heightmap } from '@spillway/shared/formats/heightmap/heightmap';
import { modelFromHeightmap, surveyHeightmap } from '@spillway/shared/terrain/import/heightmap';
import { earthlikeSea } from '@spillway/shared/terrain/import/planet-map';
import type { LandSurvey } from '@spillway/shared/terrain/import/survey';
import type { Vec3 } from '@spillway/shared/vector';
import { cutModel, type Model } from '@spillway/shared/voxels/model';
import { expose, transfer } from 'comlink';
import type { ImportOptions } from '../session/requests';
import { type Thumbnail, thumbnailOfMap, thumbnailOfModel, thumbnailOfPlanet } from './thumbnail';

export type FileSummary = Shape & { notes: string[] };

type Shape =
  /** `planetSea` is the sea level to offer first if the map is imported as a whole planet. */
  | { kind: 'heightmap'; map: Omit<Heightmap, 'values'>; planetSea: number; thumbnail: Thumbnail }
  | { kind: 'model' | 'world' | 'planet'; size: Vec3; thumbnail: Thumbnail };

let opened: Exclude<FileContent, { kind: 'world' }>;

const api = {
  async open(file: File, encoding?: Encoding): Promise<FileSummary> {
    checkFileSize(file.size);
    const content = await readFile(file.name, new Uint8Array(await file.arrayBuffer()), { encoding });
    const notes = notesOf(content);
    if (content.kind === 'heightmap') {
      opened = content;
      const map = { ...content.map, values: undefined };
      const planetSea = map.inMetres ? 0 : earthlikeSea(content.map);
      return { kind: 'heightmap', map, planetSea, notes, thumbnail: thumbnailOfMap(content.map) };
    }
    if (content.kind === 'world' && content.world.grid.globe) {
      const { globe, size } = content.world.grid;
      return { kind: 'planet', size, notes, thumbnail: thumbnailOfPlanet(content.world, globe) };
    }
    const model = content.kind === 'model' ? content.model : modelOfWorld(content.world);
    opened = { kind: 'model', model };
    return { kind: content.kind, size: model.size, notes, thumbnail: thumbnailOfModel(model) };
  },

  /** Works out the flat world that the heightmap which was opened last would make. */
  survey(options: ImportOptions): LandSurvey | null {
    return opened.kind === 'heightmap' ? surveyHeightmap(opened.map, options) : null;
  },

  /** Returns the file that was opened last as a model. */
  toModel(options: ImportOptions): Model {
    const model = opened.kind === 'model' ? opened.model : modelFromHeightmap(opened.map, options);
    return transfer(model, [model.cells.buffer]);
  },
};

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
