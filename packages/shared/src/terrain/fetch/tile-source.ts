/** A server of Terrarium tiles that the page may fetch heights from. */
export interface TileSource {
  /** A tile's address, with `{z}`, `{x}` and `{y}` in it. */
  url: string;
  /** The line that names whose data the tiles hold. */
  credit: string;
  /** The greatest zoom that the server has. */
  maxZoom: number;
}

export const TERRAIN_TILES: TileSource = {
  url: 'https://s3.amazonaws.com/elevation-tiles-prod/terrarium/{z}/{x}/{y}.png',
  credit:
    'Mapzen Terrain Tiles, from the U.S. Geological Survey, NOAA, Copernicus (EU-DEM) and the national surveys ' +
    'listed at github.com/tilezen/joerd/blob/master/docs/attribution.md',
  maxZoom: 15,
};

export function hostOf({ url }: Pick<TileSource, 'url'>): string {
  return url.split('/')[2];
}
