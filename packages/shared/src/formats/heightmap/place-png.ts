/** A PNG holds no coordinates. They come from the user, from a world file, or from a web tile's name, in that order. */
import { Refusal } from '../../refusal';
import type { Heightmap } from './heightmap';
import type { SideCars } from './side-cars';
import { pixelSizeOf, withUnits } from './units';
import { placeOfTile, tileInName, type WebTile } from './web-tile';

export async function placePng(
  map: Heightmap,
  name: string,
  { transform, projection }: SideCars,
  chosen?: WebTile,
): Promise<Heightmap> {
  const { width, height, inMetres, notes = [] } = map;
  const isTile = inMetres && width === height;
  if (chosen && !isTile) {
    throw new Refusal(
      `The tile of a web map is square and in colour, but this PNG is ${inMetres ? `${width} × ${height} pixels` : 'grey'}.`,
    );
  }
  if (transform && !chosen) {
    const grey = inMetres ? [] : ['It has a world file, so its shades of grey are taken as metres.'];
    return withUnits({ ...map, place: { system: null, transform }, notes: [...notes, ...grey] }, projection);
  }
  const tile = chosen ?? (isTile && tileInName(name));
  if (!tile) return map;
  const place = placeOfTile(tile, width);
  const guess = chosen ? [] : [`It is placed by its name, as a web map's tile of zoom ${tile[0]}.`];
  return { ...map, ...(await pixelSizeOf(place, width, height)), place, notes: [...notes, ...guess] };
}
