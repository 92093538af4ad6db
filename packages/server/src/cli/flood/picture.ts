/** Draws a flood's greatest depth over shaded ground, and a sheet that adds its legend and its hydrograph. */
import { classOf, FLOOD_DISCLAIMER, floodClasses, formatFloodValue } from '@spillway/shared/flood/layers';
import type { FloodStudy } from '@spillway/shared/flood/study/study';
import { rgbFromHex } from '@spillway/shared/voxels/palette';
import { encode } from 'fast-png';
import { figure, peakOf } from './summary';

const GROUND = 0xe4e0d2;

/** A PNG with a pixel for each of the maps'. The light comes from the north-west. */
export function drawDepthMap(study: FloodStudy): Uint8Array {
  const { width, height } = study.raster;
  const [ground, depths] = [study.read('ground'), study.read('depth')];
  const classes = floodClasses('depth', depths);
  const rises = ground.map(
    (here, i) => (i % width > 0 && i >= width ? here - ground[i - width - 1] : 0) || 0,
  );
  // Flat land is shaded as strongly as mountains are.
  const typical = rises.reduce((sum, rise) => sum + Math.abs(rise), 0) / rises.length || 1;
  const data = new Uint8Array(4 * width * height);
  rises.forEach((rise, i) => {
    if (Number.isNaN(ground[i])) return;
    const color = classOf(classes, depths[i]) < 0 ? null : classes[classOf(classes, depths[i])].color;
    const [rgb, light] = color
      ? [rgbFromHex(color), 1]
      : [GROUND, 0.85 + 0.25 * Math.tanh(rise / typical / 2)];
    data.set([...[16, 8, 0].map((shift) => light * ((rgb >> shift) & 255)), 255], 4 * i);
  });
  return encode({ width, height, data, channels: 4 });
}

const [MAP, MARGIN, SIDE, CHART] = [640, 24, 340, 190];

function text(x: number, y: number, words: string, attributes = ''): string {
  return `<text x="${x}" y="${y}" ${attributes}>${words}</text>`;
}

/** An SVG. It holds only numbers and Spillway's own words, and no file's name. */
export function drawSheet(study: FloodStudy, title: string, depthMap: Uint8Array): string {
  const { land, outflows, secondsPerRow } = study;
  const [across, down] = [land.width - 2, land.depth - 2];
  const [mapWidth, mapHeight] = [across, down].map((side) => (MAP * side) / Math.max(across, down));
  const [left, top] = [mapWidth + 2 * MARGIN, 64];
  const [width, height] = [left + SIDE + MARGIN, top + Math.max(mapHeight, 480) + 60];
  const legend = floodClasses('depth', new Float32Array()).flatMap(({ color, label }, i) => [
    `<rect x="${left}" y="${top + 26 + 24 * i}" width="28" height="18" fill="${color}"/>`,
    text(left + 38, top + 40 + 24 * i, label),
  ]);
  const peak = peakOf(study);
  const floor = top + 250 + CHART;
  const points = [0, ...outflows].map((outflow, row) => {
    const [x, y] = [left + (SIDE * row) / outflows.length, floor - (CHART * outflow) / (peak.outflow || 1)];
    return `${x.toFixed(1)},${y.toFixed(1)}`;
  });
  const png = Buffer.from(depthMap).toString('base64');
  const metres = (columns: number): string => figure(columns * land.metresPerColumn);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="14">`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    text(MARGIN, 40, title, 'font-size="20" font-weight="bold"'),
    `<image x="${MARGIN}" y="${top}" width="${mapWidth}" height="${mapHeight}" preserveAspectRatio="none" ` +
      `style="image-rendering:pixelated" href="data:image/png;base64,${png}"/>`,
    text(left, top + 12, 'Greatest depth', 'font-weight="bold"'),
    ...legend,
    text(left, top + 220, 'Outflow', 'font-weight="bold"'),
    text(
      left,
      top + 240,
      `Peak ${figure(peak.outflow)} m³/s, at ${formatFloodValue('arrival', peak.seconds)}`,
    ),
    `<path d="M${left},${floor - CHART}V${floor}h${SIDE}" fill="none" stroke="#777"/>`,
    `<polyline points="${points.join(' ')}" fill="none" stroke="#1a62b8" stroke-width="2"/>`,
    text(left, floor + 18, '0'),
    text(
      left + SIDE,
      floor + 18,
      formatFloodValue('arrival', outflows.length * secondsPerRow),
      'text-anchor="end"',
    ),
    text(MARGIN, height - 24, `${metres(across)} × ${metres(down)} m. ${FLOOD_DISCLAIMER}`),
    '</svg>\n',
  ].join('\n');
}
