/** Times `spillway flood` on a suburb, and on land of growing size. */
import { FloodStudy, type StudyOptions } from '@spillway/shared/flood/study/study';
import { type Heightmap, rangeOf } from '@spillway/shared/formats/heightmap/heightmap';
import { northUpPlace } from '@spillway/shared/world/place';
import { addRow, figure, printTable } from './report';
import { cpuMs } from './timing';

/** A hillside of 1 m pixels that falls 1:50 to the south, with a dip down its middle. Houses stand between its streets. */
export function suburb(width: number, height: number): Heightmap {
  const values = Float32Array.from({ length: width * height }, (_, i) => {
    const [x, z] = [i % width, Math.floor(i / width)];
    const isStreet = x % 80 < 8 || z % 60 < 8;
    const isHouse = !isStreet && x % 20 >= 9 && z % 30 >= 12 && z % 30 < 24;
    return 40 - z / 50 + Math.abs(x - width / 2) / 200 + (isHouse ? 6 : isStreet ? -0.15 : 0);
  });
  const grid = { width, height, values };
  const place = northUpPlace(null, [0, 0], [1, 1]);
  return {
    ...grid,
    ...rangeOf(grid),
    encoding: null,
    inMetres: true,
    metresPerPixel: 1,
    pixelAspect: 1,
    place,
  };
}

export const FLOOD_OPTIONS: StudyOptions = {
  hours: 0.2,
  rain: 0,
  inflows: [],
  closed: [],
  roughness: 0.03,
  soak: 0,
};

function run(map: Heightmap, options: StudyOptions): { study: FloodStudy; seconds: number; bytes: number } {
  const [startMs, startBytes] = [cpuMs(), process.memoryUsage.rss()];
  const study = new FloodStudy(map, options);
  while (study.tick < study.ticks) study.step();
  return { study, seconds: (cpuMs() - startMs) / 1000, bytes: process.memoryUsage.rss() - startBytes };
}

export function benchFlood(): void {
  // These come first and keep their worlds, so that the growth of the process is each one's own.
  const sizes = [['Land, in rain for 15 s', 'CPU, s', 'ns a column a tick', 'Memory, MB', 'Bytes a column']];
  const kept = [256, 512, 1024].map((side) => {
    const { study, seconds, bytes } = run(suburb(side, side), {
      ...FLOOD_OPTIONS,
      hours: 15 / 3600,
      rain: 1000,
    });
    const columns = side * side;
    addRow(sizes, [
      `${side}²`,
      ...[seconds, (1e9 * seconds) / columns / study.ticks, bytes / 1e6, bytes / columns].map(figure),
    ]);
    return study;
  });
  kept.length = 0;
  printTable('A flood study, by its size', sizes);

  const rows = [['Suburb of 320 × 420 m, for 12 minutes', 'CPU, s', 'Times as fast as life']];
  const inflows = [[160, -10, 20] as const];
  for (const [name, rain] of Object.entries({ '20 m³/s': 0, '20 m³/s and 50 mm/h': 50 })) {
    const { seconds } = run(suburb(320, 420), { ...FLOOD_OPTIONS, inflows, rain });
    addRow(rows, [name, figure(seconds), `${figure(720 / seconds)}×`]);
  }
  printTable('A flood study on one core', rows);
}
