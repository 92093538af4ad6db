/** Works out which tiles cover a square of land. The page imports this, so it pulls in no decoder. */
import { cosine, DEGREE } from '../../angles';
import { EQUATOR_METRES, MAX_LATITUDE, tilePositionOf, type WebTile } from '../../formats/heightmap/web-tile';
import { LIMITS } from '../../limits';
import { Refusal } from '../../refusal';
import type { Location } from './location';

/** The most tiles that the square's side spans, which gives up to 768 pixels, from up to 16 tiles. */
const MAX_TILES_ACROSS = 3;

export interface Area {
  /** Row by row, from the north-west. */
  tiles: WebTile[];
  /** The square's corner from that of the first tile, and its side, all in tiles. */
  left: number;
  top: number;
  side: number;
}

export function planArea({ latitude, longitude }: Location, metres: number, maxZoom: number): Area {
  const [least, most] = LIMITS.fetchedMetres;
  if (!(metres >= least && metres <= most))
    throw new Refusal(`The width must be from ${least / 1000} to ${most / 1000} km.`);
  const share = metres / (EQUATOR_METRES * cosine(latitude * DEGREE));
  let zoom = maxZoom;
  while (zoom > 0 && share * (1 << zoom) > MAX_TILES_ACROSS) zoom--;
  const side = share * (1 << zoom);
  const [west, north] = tilePositionOf(latitude, longitude, zoom).map((middle) => middle - side / 2);
  if (Math.abs(latitude) > MAX_LATITUDE || north < 0 || north + side > 1 << zoom) {
    throw new Refusal(
      'Map tiles end at 85° north and south, and this area reaches beyond. Import a polar GeoTIFF instead.',
    );
  }
  if (west < 0 || west + side > 1 << zoom) {
    throw new Refusal('This area crosses the date line, at 180°. Move it to one side, or make it narrower.');
  }
  const tiles: WebTile[] = [];
  for (let y = Math.floor(north); y < north + side; y++)
    for (let x = Math.floor(west); x < west + side; x++) tiles.push([zoom, x, y]);
  return { tiles, left: west % 1, top: north % 1, side };
}
