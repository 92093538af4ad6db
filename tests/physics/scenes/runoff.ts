/** Rain on land of a true scale, against the kinematic wave. Lengths are in metres, and times in real seconds. */
import { type Chart, pointsOf } from '../report/chart';
import { exactly, type Finding, within } from '../report/finding';
import type { Axis, Scene } from '../scene';
import { mean } from '../series';
import { imbalance, TestWorld, TICKS_PER_SECOND } from '../test-world';

const SAMPLES = 100;

interface Catchment {
  /** The metres of a column and of a layer. */
  scale: readonly [column: number, layer: number];
  /** The columns along and across. Water leaves beyond the last along. */
  size: readonly [length: number, width: number];
  /** The height in metres of a column's middle. */
  heightAt(x: number, z: number): number;
  manning: number;
  mmPerHour: number;
}

/** The discharge out of a catchment, as the mean over each of `SAMPLES` equal parts of a time. */
function hydrograph(axis: Axis, catchment: Catchment, seconds: number, rainSeconds = seconds) {
  const { scale, size, heightAt, manning, mmPerHour } = catchment;
  const [[metresPerColumn, metresPerLayer], [length, width]] = [scale, size];
  // Ground as high as the world is a wall, and takes no rain.
  const [along, top] = [Math.max(16, length + 1), 256];
  const first = along - length - 1;
  const test = new TestWorld(axis, [along, top, Math.max(16, width)], {
    ground: (x, z) => (x < first || z >= width ? top : 16 + heightAt(x - first, z) / metresPerLayer),
    scale: { metresPerColumn, metresPerLayer },
  });
  const { world } = test;
  test.openFarEnd('drain');
  world.configure({ roughness: manning });
  world.storm({ mmPerHour, hours: rainSeconds / 3600 });
  const tick = world.scale.secondsPerSecond / TICKS_PER_SECOND;
  // The rain on the draining columns is not the catchment's.
  const left = (): number =>
    (world.ledger.taken - world.ledger.added / (length + 1)) * world.scale.cubicMetres;
  const discharges = Array.from({ length: SAMPLES }, (_, i) => {
    const [before, ticks] = [left(), Math.round(((i + 1) * seconds) / SAMPLES / tick) - world.tick];
    world.step(ticks);
    return (left() - before) / (ticks * tick);
  });
  return { discharges, balance: exactly('error of the ledger, units', imbalance(world), 0) };
}

function chartOf(seconds: number, lines: Record<string, number[]>): Chart {
  const minutes = seconds / SAMPLES / 60;
  return {
    xLabel: 'Time, min',
    yLabel: 'Outflow, m³/s',
    lines: Object.entries(lines).map(([label, values], i) => ({
      label,
      style: i === 0 ? 'water' : 'reference',
      points: pointsOf(values, minutes / 2, minutes),
    })),
  };
}

/** `theory` is the kinematic wave's outflow at a time. */
function compare(
  axis: Axis,
  catchment: Catchment,
  seconds: number,
  theory: (time: number) => number,
): Finding[] {
  const { discharges, balance } = hydrograph(axis, catchment, seconds);
  const expected = discharges.map((_, i) => theory(((i + 0.5) * seconds) / SAMPLES));
  const { size, scale, mmPerHour } = catchment;
  const full = (size[0] * size[1] * scale[0] ** 2 * mmPerHour) / 3.6e6;
  const minutesToHalf = (values: number[]): number => {
    const i = values.findIndex((value) => value >= full / 2);
    return ((i + 0.5 - (values[i] - full / 2) / (values[i] - values[i - 1])) * seconds) / SAMPLES / 60;
  };
  return [
    {
      ...within('time to half, min', minutesToHalf(discharges), minutesToHalf(expected), 10),
      chart: chartOf(seconds, { Spillway: discharges, 'Kinematic wave': expected }),
    },
    within('full flow, m³/s', mean(discharges.slice(-10)), full, 2),
    balance,
  ];
}

/** The flow for each metre of width, so far down a slope and so long after the rain began. */
function sheetFlow(slope: number, manning: number, rain: number, distance: number, time: number): number {
  return Math.min((Math.sqrt(slope) / manning) * (rain * time) ** (5 / 3), rain * distance);
}

function timeToFullFlow(slope: number, manning: number, rain: number, distance: number): number {
  return ((rain * distance * manning) / Math.sqrt(slope)) ** 0.6 / rain;
}

export const tiltedPlane = (scale: Catchment['scale'], metres: number, slope: number): Scene => ({
  name: `Plane ${metres} m long at 1:${Math.round(1 / slope)}, voxels ${scale.join(' × ')} m`,
  run(axis) {
    const [manning, mmPerHour, length] = [0.03, 50, metres / scale[0]];
    const heightAt = (x: number) => (length - x) * scale[0] * slope;
    const rain = mmPerHour / 3.6e6;
    return compare(
      axis,
      { scale, size: [length, 2], heightAt, manning, mmPerHour },
      2.2 * timeToFullFlow(slope, manning, rain, metres),
      (time) => 2 * scale[0] * sheetFlow(slope, manning, rain, metres, time),
    );
  },
});

/** Two planes fall 1:20 to a channel between them, and all three fall 1:50 along it. The whole lower end is open. */
export const vCatchment = (scale: Catchment['scale'], side: number, channel: number): Scene => ({
  name: `V of ${2 * side + channel} × ${1.25 * side} m, voxels ${scale.join(' × ')} m`,
  run(axis) {
    const [manning, mmPerHour, across, along, metres] = [0.015, 10.8, 0.05, 0.02, 1.25 * side];
    const [rain, slope, [column]] = [mmPerHour / 3.6e6, Math.hypot(across, along), scale];
    const size = [metres / column, (2 * side + channel) / column] as const;
    const heightAt = (x: number, z: number) =>
      (size[0] - x) * column * along +
      Math.max(0, Math.abs(z + 0.5 - size[1] / 2) * column - channel / 2) * across;
    const seconds = 2 * timeToFullFlow(slope, manning, rain, (side * slope) / across);

    // On a plane the water runs straight down the steepest slope, from the ridge or from the upper end.
    const sheetAt = (fromRidge: number, fromTop: number, time: number): number =>
      sheetFlow(slope, manning, rain, slope * Math.min(fromRidge / across, fromTop / along), time);
    const [cells, steps] = [100, 20_000];
    const depths = new Float64Array(cells);
    const outflows = Array.from({ length: steps }, (_, step) => {
      const time = (step * seconds) / steps;
      let [passing, overEnd] = [0, 0];
      for (let i = 0; i < cells; i++) {
        const leaving = (Math.sqrt(along) / manning) * depths[i] ** (5 / 3);
        const fromSides = (2 * sheetAt(side, ((i + 0.5) * metres) / cells, time) * across) / slope / channel;
        depths[i] += ((rain + fromSides + ((passing - leaving) * cells) / metres) * seconds) / steps;
        passing = leaving;
        overEnd += (2 * sheetAt(((i + 0.5) * side) / cells, metres, time) * along * side) / slope / cells;
      }
      return passing * channel + overEnd;
    });
    return compare(
      axis,
      { scale, size, heightAt, manning, mmPerHour },
      seconds,
      (time) => outflows[Math.floor((time * steps) / seconds)],
    );
  },
});

/** A winding valley with side gullies, 2.4 km long and 190 m deep, has 20 minutes of rain. That is too short for full flow. */
export const twoScales = (layer: number, otherLayer: number): Scene => ({
  name: `Valley in layers of ${otherLayer} m, against ${layer} m`,
  run(axis) {
    const heightAt = (x: number, z: number): number => {
      const fromRiver = Math.max(0, Math.abs(z - 24 - 7 * Math.sin(x / 9)) - 1.5);
      return 0.6 * (80 - x) + fromRiver * (3.5 + 1.2 * Math.sin(x / 2.5));
    };
    const seconds = 3600;
    const [fine, coarse] = [layer, otherLayer].map(
      (metres) =>
        hydrograph(
          axis,
          { scale: [30, metres], size: [80, 48], heightAt, manning: 0.04, mmPerHour: 50 },
          seconds,
          1200,
        ).discharges,
    );
    return [
      {
        ...within('peak, m³/s', Math.max(...coarse), Math.max(...fine), 5),
        chart: chartOf(seconds, { [`Layers of ${otherLayer} m`]: coarse, [`Layers of ${layer} m`]: fine }),
      },
    ];
  },
});
