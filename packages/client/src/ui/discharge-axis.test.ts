import { expect, test } from 'vitest';
import { Measures } from '../app/measures';
import { dischargeAxis } from './discharge-axis';

const scaled = (metresPerColumn: number, metresPerLayer: number): Measures =>
  new Measures({ scale: { metresPerColumn, metresPerLayer, baseMetres: 0 } });

test('a river is plotted and read in cubic metres', () => {
  const axis = dischargeAxis(scaled(10, 2), [0, 3]);
  expect([axis.place(3), axis.format(3), axis.least]).toEqual([600, '600 m³/s', 200]);
});

test('a planet is plotted and read in cubic kilometres, even before its water moves', () => {
  const axis = dischargeAxis(scaled(70_000, 500), []);
  expect([axis.place(2), axis.format(2), axis.format(0)]).toEqual([4900, '4,900 km³/s', '0 km³/s']);
});

test('a reading keeps the unit of the axis after the flood has passed', () => {
  const axis = dischargeAxis(scaled(1000, 100), [1, 30, 2]);
  expect([axis.place(30), axis.place(2), axis.format(2)]).toEqual([3, 0.2, '0.2 km³/s']);
});
