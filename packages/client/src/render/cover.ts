/** Fills a canvas with the middle of a picture, which keeps its proportions. */
export function drawToCover(context: CanvasRenderingContext2D, picture: HTMLCanvasElement): void {
  const { width, height } = context.canvas;
  const scale = Math.max(width / picture.width, height / picture.height);
  const [across, down] = [scale * picture.width, scale * picture.height];
  context.drawImage(picture, (width - across) / 2, (height - down) / 2, across, down);
}
