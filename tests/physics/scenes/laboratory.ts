/**
 * A dam break against a building, beside the depths that were measured in a flume: S. Soares-Frazão and Y. Zech,
 * "Experimental study of dam-break flow against an isolated obstacle", Journal of Hydraulic Research 45 (Extra Issue),
 * 2007, 27–36. The repository does not include the data.
 */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pointsOf } from '../report/chart';
import { within } from '../report/finding';
import type { Scene } from '../scene';
import { mean } from '../series';
import { TestWorld, TICKS_PER_SECOND } from '../test-world';

const FOLDER = '../shared/samples/floods';
const PATH = join(import.meta.dirname, '../../..', FOLDER);

export const whyNoLaboratory = existsSync(PATH)
  ? undefined
  : `there is no ${FOLDER} here, which has the measured depths.`;

/** Voxels to a metre of the flume. By Froude's law, time is stretched by its square root. */
const SCALE = 10;
/** The rest is in the flume's metres and seconds. x runs downstream from the gate, and y from the centre line. */
const [LENGTH, WIDTH, GATE, SECONDS, INTERVAL] = [35.8, 3.6, 7.55, 30, 0.05];
const [RESERVOIR, TAILWATER, ROUGHNESS] = [0.4, 0.02, 0.01];
/** The flood has arrived once the water is this deep. */
const ARRIVAL = 0.03;

function groundAt(x: number, y: number): number {
  const [cos, sin] = [Math.cos((64 * Math.PI) / 180), Math.sin((64 * Math.PI) / 180)];
  const [dx, dy] = [x - 3.44, y + 0.05];
  const [long, short] = [dx * cos + dy * sin, dx * sin - dy * cos];
  const isBuilding = long > 0 && long < 0.8 && short > 0 && short < 0.4;
  const isDam = x > -0.8 && x < 0;
  if (isBuilding || (isDam && Math.abs(y) > 0.5)) return 1;
  // The foot of each side wall is chamfered.
  return 0.155 * Math.max(0, 1 - (WIDTH / 2 - Math.abs(y)) / 0.34);
}

/** Reads the lines of a file that end in numbers, leaving out its headings. */
function readTable(name: string, firstNumber: number): number[][] {
  const lines = readFileSync(join(PATH, name), 'utf8').trim().split('\n');
  const rows = lines.map((line) => line.trim().split(/\s+/).slice(firstNumber).map(Number));
  return rows.filter((row) => row.length > 0 && row.every(Number.isFinite));
}

export const laboratory: Scene = {
  name: 'Building',
  run(axis) {
    const [gate, middle] = [Math.round(GATE * SCALE), (WIDTH / 2) * SCALE];
    const world = new TestWorld(axis, [Math.round(LENGTH * SCALE), 16, 2 * middle], {
      ground: (x, z) => SCALE * groundAt((x + 0.5 - gate) / SCALE, (z + 0.5 - middle) / SCALE),
      water: (x) => SCALE * (x < gate ? RESERVOIR : TAILWATER),
    });
    world.configure({ roughness: ROUGHNESS * SCALE ** (1 / 6) });
    const gauges = readTable('gauges_positions.txt', 1);
    const records = readTable('building_gauges_h.txt', 0).filter(
      ([time]) => time <= SECONDS && Math.round(100 * time) % (100 * INTERVAL) === 0,
    );
    const readings = records.map(([time]) => {
      world.run(time * Math.sqrt(SCALE) - world.world.tick / TICKS_PER_SECOND);
      return gauges.map(
        ([x, y]) => world.depthBetween(gate + x * SCALE - 0.5, middle + y * SCALE - 0.5) / SCALE,
      );
    });
    const series = gauges.map(([x], i) => ({
      name: `G${i + 1}`,
      isDownstream: x > 0,
      simulated: readings.map((reading) => reading[i]),
      measured: records.map((record) => record[i + 1]),
    }));
    const arrival = (depths: number[]) => INTERVAL * depths.findIndex((depth) => depth > ARRIVAL);
    const plot = (depths: number[]) => pointsOf(depths, 0, INTERVAL).filter((_, i) => i % 4 === 0);
    return [
      ...series.map(({ name, simulated, measured }) => ({
        ...within(`mean depth at ${name}, m`, mean(simulated), mean(measured), 25),
        chart: {
          subtitle: `gauge ${name}`,
          xLabel: 'Time, s',
          yLabel: 'Depth, m',
          lines: [
            { label: 'Spillway', style: 'water' as const, points: plot(simulated) },
            { label: 'Soares-Frazão and Zech (2007)', style: 'reference' as const, points: plot(measured) },
          ],
        },
      })),
      ...series
        .filter(({ isDownstream }) => isDownstream)
        .map(({ name, simulated, measured }) =>
          within(`arrival at ${name}, s`, arrival(simulated), arrival(measured), 25),
        ),
    ];
  },
};
