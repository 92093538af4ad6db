import { expose } from 'comlink';
import { drawThumbnail, type Size, THUMBNAIL_FORMAT } from './draw-thumbnail';

/** A worker has this, but the DOM's types do not. */
declare const FileReaderSync: new () => { readAsDataURL(blob: Blob): string };

const api = {
  async encode(picture: ImageBitmap, size: Size): Promise<string> {
    const canvas = new OffscreenCanvas(...size);
    drawThumbnail(picture, canvas);
    picture.close();
    return new FileReaderSync().readAsDataURL(await canvas.convertToBlob(THUMBNAIL_FORMAT));
  },
};

export type ThumbnailApi = typeof api;

expose(api);
