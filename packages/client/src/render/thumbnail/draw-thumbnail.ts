import { drawToCover } from '../cover';

export type Size = readonly [width: number, height: number];

export const THUMBNAIL_FORMAT = { type: 'image/jpeg', quality: 0.75 };

export function drawThumbnail(
  picture: ImageBitmap | HTMLCanvasElement,
  canvas: OffscreenCanvas | HTMLCanvasElement,
): void {
  const context = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  context.imageSmoothingQuality = 'high';
  drawToCover(context, picture);
}
