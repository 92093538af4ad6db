/** The images in a TIFF: the main one, its overviews, and their masks. */
import { GeoTIFF, type GeoTIFFImage, registerTag } from 'geotiff';
import type { ByteSource } from '../../byte-source';

/** An image, and the image of one bit a pixel that is 0 where it has no data. */
export interface Level {
  image: GeoTIFFImage;
  mask?: GeoTIFFImage;
}

/** The lists that are read, by tag. */
const LISTS = {
  BitsPerSample: 258,
  StripOffsets: 273,
  StripByteCounts: 279,
  TileOffsets: 324,
  TileByteCounts: 325,
  ExtraSamples: 338,
  SampleFormat: 339,
  ModelPixelScale: 33550,
  ModelTiepoint: 33922,
  ModelTransformation: 34264,
  GeoKeyDirectory: 34735,
  GeoDoubleParams: 34736,
  LercParameters: 50674,
};
const NUMBERS = { NewSubfileType: 254, PhotometricInterpretation: 262, Orientation: 274, Predictor: 317 };

/** The bits of NewSubfileType. */
const [IS_OVERVIEW, IS_MASK] = [1, 4];
/** Each overview halves the last, so no file needs more images than this. A damaged one may chain them in a loop. */
const MAX_IMAGES = 64;
/** How much of a file its directories may take. The tables of a million blocks take 16 MB. */
const MAX_DIRECTORY_BYTES = 64 * 1024 * 1024;

/** The library's types admit only the tags that it loads at once by default. */
function valueOf(image: GeoTIFFImage, tag: number): unknown {
  return (image.fileDirectory as { getValue(tag: number): unknown }).getValue(tag);
}

export function listOf(image: GeoTIFFImage, name: keyof typeof LISTS): ArrayLike<number> | undefined {
  return valueOf(image, LISTS[name]) as ArrayLike<number> | undefined;
}

export function numberOf(image: GeoTIFFImage, name: keyof typeof NUMBERS): number | undefined {
  return valueOf(image, NUMBERS[name]) as number | undefined;
}

/** Returns the main image first, and then its overviews. */
export async function levelsOf(source: ByteSource): Promise<Level[]> {
  const tiff = await open(source);
  const images = [await tiff.getImage()];
  while (images.length < MAX_IMAGES && images.at(-1)!.fileDirectory.nextIFDByteOffset !== 0) {
    const image = await tiff.getImage(images.length);
    // Any other image is the next page of a document.
    if (!(kindOf(image) & (IS_OVERVIEW | IS_MASK))) break;
    images.push(image);
  }
  const masks = images.slice(1).filter((image) => kindOf(image) & IS_MASK);
  return images
    .filter((image) => !masks.includes(image))
    .map((image) => ({
      image,
      mask: masks.find(
        (mask) => mask.getWidth() === image.getWidth() && mask.getHeight() === image.getHeight(),
      ),
    }));
}

function kindOf(image: GeoTIFFImage): number {
  return numberOf(image, 'NewSubfileType') ?? 0;
}

function open(source: ByteSource): Promise<GeoTIFF> {
  // The library reads a lazily loaded list as little-endian, whatever the file is. So these are loaded at once.
  for (const [name, tag] of Object.entries(LISTS)) registerTag(tag, name, undefined, true, true);
  let fetched = 0;
  const fetchSlice = async ({ offset, length }: { offset: number; length: number }) => {
    fetched += Math.min(length, source.size);
    if (fetched > MAX_DIRECTORY_BYTES) throw new Error('its directories are too long');
    return { offset, length, data: new Uint8Array(await source.read(offset, length)).buffer };
  };
  return GeoTIFF.fromSource({
    fileSize: source.size,
    fetchSlice,
    fetch: (slices) => Promise.all(slices.map(async (slice) => (await fetchSlice(slice)).data)),
    close: () => Promise.resolve(),
  });
}
