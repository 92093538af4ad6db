export type Size = readonly [width: number, height: number];

export const THUMBNAIL_FORMAT = { type: 'image/jpeg', quality: 0.75 };

/** Draws the middle of a picture so that it fills a canvas. */
export function drawThumbnail(
  picture: ImageBitmap | HTMLCanvasElement,
  canvas: OffscreenCanvas | HTMLCanvasElement,
): void {
  const { width, height } = canvas;
  const scale = Math.max(width / picture.width, height / picture.height);
  const [across, down] = [scale * picture.width, scale * picture.height];
  const context = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  context.imageSmoothingQuality = 'high';
  context.drawImage(picture, (width - across) / 2, (height - down) / 2, across, down);
}
