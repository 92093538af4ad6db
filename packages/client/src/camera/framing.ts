import { clamp } from '@spillway/shared/vector';

/** A part of the page, in pixels. */
export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The offset of the view's centre from the page's centre, in pixels, and the view's scale. */
export type Framing = [right: number, down: number, scale: number];

/** The largest fraction of the page's height that a whole world takes when it is first shown. */
const WORLD_HEIGHT = 0.72;
const MIN_SCALE = 0.5;

/**
 * Centres the view in the part of the page that panels leave clear, and shrinks it if a whole world would not fit
 * there. `aspect` is the world's width over its height in the picture.
 */
export function framingFor(page: Pick<Area, 'width' | 'height'>, clear: Area, aspect: number): Framing {
  const height = Math.min(WORLD_HEIGHT * page.height, page.width / aspect);
  const width = height * aspect;
  const scale = clamp(Math.min(clear.width / width, clear.height / height), MIN_SCALE, 1);
  return [clear.x + (clear.width - page.width) / 2, clear.y + (clear.height - page.height) / 2, scale];
}
