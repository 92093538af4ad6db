/** Reads the pixels that a tab shows. */
import { decode } from 'fast-png';
import type { Color, Tab } from './tab';

export const brightness = ({ red, green, blue }: Color) => (red + green + blue) / 3;

/** Takes one screenshot, and returns the pixels within `radius` pixels of each named point of the world. */
export async function readPixels(tab: Tab, points: Record<string, number[]>, radius: number) {
  await tab.settled();
  const { data, channels, width, height } = decode(await tab.page.screenshot());
  const side = 2 * radius + 1;
  const around = ([x, y]: number[]): Color[] =>
    Array.from({ length: side * side }, (_, i) => {
      const at = ((y - radius + Math.floor(i / side)) * width + x - radius + (i % side)) * channels;
      return { red: data[at], green: data[at + 1], blue: data[at + 2] };
    });
  const named = Object.entries(points).map(async ([name, point]) => {
    const [x, y] = (await tab.locate(point)).map(Math.round);
    if (!(Math.min(x, y, width - 1 - x, height - 1 - y) >= radius))
      throw new Error(`The point "${name}" is outside the picture, at ${x}, ${y}.`);
    return [name, around([x, y])];
  });
  return Object.fromEntries(await Promise.all(named)) as Record<string, Color[]>;
}

/** Returns the mean colour of a few pixels around each named point. */
export async function readColors(tab: Tab, points: Record<string, number[]>): Promise<Record<string, Color>> {
  const named = Object.entries(await readPixels(tab, points, 2)).map(([name, pixels]) => {
    const mean = (channel) =>
      Math.round(pixels.reduce((sum, pixel) => sum + pixel[channel], 0) / pixels.length);
    return [name, { red: mean('red'), green: mean('green'), blue: mean('blue') }];
  });
  return Object.fromEntries(named);
}
