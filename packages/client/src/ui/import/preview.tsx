import type { Signal } from '@preact/signals';
import type { Heightmap } from '@spillway/shared/formats/heightmap/heightmap';
import { clamp } from '@spillway/shared/vector';
import { rgbFromHex } from '@spillway/shared/voxels/palette';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Thumbnail } from '../../files/thumbnail';
import { DEPTH_COLORS, HEIGHT_COLORS } from '../../render/map/map-colors';
import type { ImportOptions } from '../../session/requests';

interface Props {
  thumbnail: Thumbnail;
  map: Omit<Heightmap, 'values'> | null;
  options: Signal<ImportOptions>;
}

/** Shows a file from above, with its sea. On a heightmap, a drag crops it and a click removes the crop. */
export function ImportPreview({ thumbnail, map, options }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const corner = useRef<number[] | null>(null);
  const { seaLevel = -Infinity, crop, planet } = options.value;
  useEffect(
    () => canvas.current?.getContext('2d')?.putImageData(paint(thumbnail, map, seaLevel), 0, 0),
    [thumbnail, seaLevel],
  );

  const drag = (event: PointerEvent): void => {
    if (!map || planet || !canvas.current) return;
    const { left, top, width, height } = canvas.current.getBoundingClientRect();
    const here = [
      ((event.clientX - left) / width) * map.width,
      ((event.clientY - top) / height) * map.height,
    ].map((value, axis) => clamp(Math.round(value), 0, axis === 0 ? map.width : map.height));
    if (event.type === 'pointerdown') {
      canvas.current.setPointerCapture(event.pointerId);
      corner.current = here;
    } else if (!corner.current || event.buttons === 0) return;
    const from = corner.current;
    const [across, down] = here.map((value, axis) => Math.abs(value - from[axis]));
    options.value = {
      ...options.value,
      crop:
        Math.min(across, down) < 2
          ? undefined
          : [Math.min(here[0], from[0]), Math.min(here[1], from[1]), across, down],
    };
  };
  const ratio = planet ? 2 : (thumbnail.width * (map?.pixelAspect ?? 1)) / thumbnail.height;
  const [left, top, width, height] =
    map && crop ? crop.map((value, i) => `${(100 * value) / (i % 2 ? map.height : map.width)}%`) : [];
  return (
    <div class="preview" style={{ aspectRatio: ratio, width: `min(100%, ${ratio} * var(--preview-height))` }}>
      <canvas
        ref={canvas}
        width={thumbnail.width}
        height={thumbnail.height}
        title={map && !planet ? 'Drag to crop' : undefined}
        onPointerDown={drag}
        onPointerMove={drag}
      />
      {left && <i style={{ left, top, width, height }} />}
    </div>
  );
}

function paint(
  { width, height, heights, colors }: Thumbnail,
  map: Props['map'],
  seaLevel: number,
): ImageData {
  const image = new ImageData(width, height);
  const [bandColors, sea] = [HEIGHT_COLORS.map(rgbFromHex), rgbFromHex(DEPTH_COLORS[0])];
  const [low, range] = map ? [map.min, map.max - map.min || 1] : [0, 200];
  heights.forEach((value, i) => {
    if (Number.isNaN(value)) return;
    const rgb =
      colors?.[i] ??
      (value <= seaLevel ? sea : bandColors[Math.round(((value - low) / range) * (bandColors.length - 1))]);
    const rise = (value - heights[Math.max(0, i - width - 1)]) / range || 0;
    const light = 0.92 + clamp(6 * rise, -0.35, 0.2);
    image.data.set([...[16, 8, 0].map((shift) => ((rgb >> shift) & 255) * light), 255], 4 * i);
  });
  return image;
}
