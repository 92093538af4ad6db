import { describe, expect, test } from 'vitest';
import type { Vec3 } from '../../vector';
import { Grid } from '../../world/grid';
import { decodeHeight, encodeHeight } from '../step/height-byte';
import { ONE } from '../units';
import { restLevels } from './gravity';
import { heightTo, type Metric, raise, surfaceAt, walkRestLevels } from './planes';

const RADIUS = 400;
const RAYS = 129;
/** ω²R / g. */
const SPIN = 0.02;

const latitudeOf = (i: number) => (Math.PI / 2) * (i / (RAYS - 1));

/** The angle of the plumb line over the equator's plane. Spin takes from gravity's part across the axis. */
const plumbOf = (latitude: number, spin: number) =>
  Math.atan2(Math.sin(latitude), (1 - spin) * Math.cos(latitude));

function meridian(spin: number) {
  const toward = (angle: number, sign: number): Vec3 => [sign * Math.cos(angle), sign * Math.sin(angle), 0];
  return Array.from({ length: RAYS }, (_, i) =>
    surfaceAt(toward(latitudeOf(i), 1), RADIUS, toward(plumbOf(latitudeOf(i), spin), -1)),
  );
}

/** h_to from basin i to the next, in voxels, by trigonometry in the meridian's plane. */
function byAngles(i: number, hA: number, hB: number, metric: Metric): number {
  const [a, b] = [latitudeOf(i), latitudeOf(i + 1)];
  const cut = (latitude: number, h: number, ray: number) => {
    const plumb = plumbOf(latitude, SPIN);
    return ((RADIUS + h) * Math.cos(plumb - latitude)) / Math.cos(plumb - ray);
  };
  const along = (ray: number) => cut(a, hA, ray) - cut(b, hB, ray);
  return metric === 'Middle' ? along((a + b) / 2) : (along(a) + along(b)) / 2;
}

describe.each(['Middle', 'RadiusIntersection'] as const)('under the metric %s', (metric) => {
  /** The worst error of the integer h_to, in halves of the byte's gradation there. */
  function worstError(spin: number): number {
    const rest = walkRestLevels(meridian(spin), metric, 1 / ONE);
    let worst = 0;
    for (let i = 0; i + 1 < RAYS; i++) {
      for (const [hA, hB] of [
        [0, 0],
        [0.5, 0.25],
        [0.25, 0.375],
        [-1, 2],
        [1, 1],
      ]) {
        const integer = decodeHeight(encodeHeight((hA - hB) * ONE + rest[i + 1] - rest[i]));
        const exact = byAngles(i, hA, hB, metric) * ONE;
        const gradation = Math.max(4, 2 ** (Math.floor(Math.log2(Math.abs(exact))) - 3));
        // Rest levels are whole units, and the integers leave out that a slope is h / R steeper at height h.
        const linearity =
          1 + (Math.max(Math.abs(hA), Math.abs(hB)) / RADIUS) * Math.abs(byAngles(i, 0, 0, metric)) * ONE;
        worst = Math.max(worst, (Math.abs(integer - exact) - linearity) / (gradation / 2));
      }
    }
    return worst;
  }

  test('the planes give the h_to that trigonometry does', () => {
    const row = meridian(SPIN);
    for (let i = 0; i + 1 < RAYS; i++) {
      expect(heightTo(raise(row[i], 3), raise(row[i + 1], -1), metric)).toBeCloseTo(
        byAngles(i, 3, -1, metric),
        9,
      );
    }
  });

  test('the integer h_to along a meridian of a spinning sphere is right to the precision of its byte', () => {
    expect(worstError(SPIN)).toBeLessThanOrEqual(1);
  });

  test('a tenth more spin is caught', () => {
    expect(worstError(SPIN * 1.1)).toBeGreaterThan(1);
  });

  test('the sea stands ω²R² / 2g higher at the equator than at the pole, and level with no spin', () => {
    const pole = (spin: number) => walkRestLevels(meridian(spin), metric, 1 / ONE)[RAYS - 1] / ONE;
    expect(pole(0.003) / ((-0.003 * RADIUS) / 2)).toBeCloseTo(1, 2);
    expect(Math.abs(pole(0))).toBe(0);
  });
});

test('in a flat world the bias of a link is the slope along its axis', () => {
  const grid = new Grid([70, 16, 40]);
  for (const [x, z] of [
    [0, 0],
    [1, -1],
    [6576, 0],
    [-35802, 35802],
    [12345, -777],
  ]) {
    const rest = restLevels(grid, [x, z]);
    expect(rest[grid.columnAt(69, 39)] - rest[grid.columnAt(2, 1)]).toBe(67 * x + 38 * z);
  }
});
