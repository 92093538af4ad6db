/** Fetches a tile of heights. This is the only request that the page makes to another host than its own. */
import type { WebTile } from '@spillway/shared/formats/heightmap/web-tile';
import { joinBytes } from '@spillway/shared/formats/input-file';
import { LIMITS } from '@spillway/shared/limits';
import { Refusal } from '@spillway/shared/refusal';
import { hostOf, type TileSource } from '@spillway/shared/terrain/fetch/tile-source';

export async function fetchTile(source: TileSource, tile: WebTile): Promise<Uint8Array> {
  const host = hostOf(source);
  const url = source.url.replace(/\{([zxy])\}/g, (_, axis: string) => String(tile['zxy'.indexOf(axis)]));
  const signal = AbortSignal.timeout(1000 * LIMITS.tileSeconds);
  try {
    const response = await fetch(url, { signal, credentials: 'omit', referrerPolicy: 'no-referrer' });
    if (response.status === 404 || response.status === 204)
      throw new Refusal(
        `${host} has no tile ${tile.join('/')}. It may not cover this place, or not so finely.`,
      );
    if (!response.ok)
      throw new Refusal(`${host} answered with status ${response.status} for tile ${tile.join('/')}.`);
    const parts: Uint8Array[] = [];
    let length = 0;
    const write = (part: Uint8Array): void => {
      if ((length += part.length) > LIMITS.tileMegabytes * 2 ** 20)
        throw new Refusal(`${host} sent a tile of over ${LIMITS.tileMegabytes} MB, which is the limit.`);
      parts.push(part);
    };
    await response.body?.pipeTo(new WritableStream({ write }));
    return joinBytes(parts);
  } catch (cause) {
    if (cause instanceof Refusal) throw cause;
    throw new Refusal(
      signal.aborted
        ? `${host} sent no tile in ${LIMITS.tileSeconds} seconds. Try again later.`
        : `Cannot reach ${host}. Check your connection, or import a heightmap from a file.`,
      { cause },
    );
  }
}
