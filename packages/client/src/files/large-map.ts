/** A TIFF that is too large to hold or to upload. The page shows it thinned, and reads each crop from the file. */
import { type InputFile, readFiles } from '@spillway/shared/formats/files';
import type { Heightmap } from '@spillway/shared/formats/heightmap/heightmap';
import { writeGeoTiff } from '@spillway/shared/formats/heightmap/write-tiff';
import { LIMITS } from '@spillway/shared/limits';
import { optionsForPart } from '@spillway/shared/terrain/import/part';
import { rescalePlace } from '@spillway/shared/world/place';
import type { ImportOptions } from '../session/requests';

/** The most pixels that the page reads from such a file at a time. */
export const PART_PIXELS = LIMITS.thinnedSide * LIMITS.thinnedSide;

export class LargeMap {
  readonly #files: InputFile[];
  readonly #whole: Heightmap;
  /** The crop that was read last. Most changes of the options leave the crop as it is. */
  #last: { crop: string; part: Heightmap } | null = null;

  constructor(files: InputFile[], whole: Heightmap) {
    [this.#files, this.#whole] = [files, whole];
  }

  /** Describes the map in the file's own pixels, which are those that a crop counts. */
  describe(): Omit<Heightmap, 'values'> {
    const { thinnedFrom, place, ...map } = { ...this.#whole, values: undefined };
    const [width, height] = thinnedFrom ?? [map.width, map.height];
    const [across, down] = [map.width / width, map.height / height];
    return {
      ...map,
      width,
      height,
      metresPerPixel: map.metresPerPixel && map.metresPerPixel * down,
      pixelAspect: (map.pixelAspect * across) / down,
      place: place && rescalePlace(place, across, down),
    };
  }

  /** Returns the part that the options choose, and the options that are left to apply to it. */
  async partFor(options: ImportOptions): Promise<[Heightmap, ImportOptions]> {
    const { crop } = options;
    if (!crop) return [this.#whole, options];
    if (this.#last?.crop !== crop.join()) {
      const encoding = this.#whole.encoding ?? undefined;
      const content = await readFiles(this.#files, { encoding, crop, maxPixels: PART_PIXELS });
      if (content.kind !== 'heightmap') throw new Error('The file is no longer a heightmap.');
      this.#last = { crop: crop.join(), part: content.map };
    }
    const { part } = this.#last;
    return [part, optionsForPart(options, this.#whole, part, crop)];
  }

  /** Returns that part as a small GeoTIFF, to upload in place of the file. */
  async uploadFor(options: ImportOptions): Promise<[File, ImportOptions]> {
    const [{ values, width, height, place, inMetres }, rest] = await this.partFor(options);
    const bytes = writeGeoTiff(values, width, height, place, {
      unit: inMetres ? 'm' : undefined,
      noData: NaN,
    });
    return [new File([bytes], this.#files[0].name), { ...rest, encoding: undefined }];
  }
}
