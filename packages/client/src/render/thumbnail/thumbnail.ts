/** Turns the middle of a picture into the data URL of a small JPEG. A canvas can be read only in the task that drew it. */
import { transfer } from 'comlink';
import { WorkerClient } from '../../workers/worker-client';
import { drawThumbnail, type Size, THUMBNAIL_FORMAT } from './draw-thumbnail';
import type { ThumbnailApi } from './thumbnail.worker';

const TIMEOUT_SECONDS = 30;

/** This holds up the page until the GPU has sent the whole picture back. */
export function thumbnailNow(picture: HTMLCanvasElement, [width, height]: Size): string {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  drawThumbnail(picture, canvas);
  return canvas.toDataURL(THUMBNAIL_FORMAT.type, THUMBNAIL_FORMAT.quality);
}

/** This leaves the waiting and the scaling to a worker. */
export async function thumbnailLater(picture: HTMLCanvasElement, size: Size): Promise<string> {
  const bitmap = await createImageBitmap(picture);
  const client = new WorkerClient<ThumbnailApi>(
    () => new Worker(new URL('./thumbnail.worker.ts', import.meta.url), { type: 'module' }),
    TIMEOUT_SECONDS,
  );
  return client
    .call((remote) => remote.encode(transfer(bitmap, [bitmap]), size))
    .finally(() => client.dispose());
}
