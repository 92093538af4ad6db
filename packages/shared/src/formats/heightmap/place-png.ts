/** A PNG holds no coordinates. They come from the user, from a world file, or from a web tile's name, in that order. */
import { Refusal } from '../../refusal';
import { cropPlace, type Place, rescalePlace } from '../../world/place';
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
    return withUnits(
      { ...map, ...unmirrored(map, { system: null, transform }), notes: [...notes, ...grey] },
      projection,
    );
  }
  const tile = chosen ?? (isTile && tileInName(name));
  if (!tile) return map;
  const place = placeOfTile(tile, width);
  const guess = chosen ? [] : [`It is placed by its name, as a web map's tile of zoom ${tile[0]}.`];
  return { ...map, ...(await pixelSizeOf(place, width, height)), place, notes: [...notes, ...guess] };
}

/** Reverses the rows of a picture whose world file mirrors it, such as one with south at the top. */
function unmirrored(
  { width, height, values }: Heightmap,
  place: Place,
): { values: Float32Array; place: Place } {
  const [, xByColumn, xByRow, , yByColumn, yByRow] = place.transform;
  if (xByColumn * yByRow < xByRow * yByColumn) return { values, place };
  return {
    values: values.map((_, i) => values[(height - 1 - Math.floor(i / width)) * width + (i % width)]),
    place: rescalePlace(cropPlace(place, 0, height), 1, -1),
  };
}
