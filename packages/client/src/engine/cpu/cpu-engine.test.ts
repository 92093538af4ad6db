import { packBursts } from '@spillway/shared/particles/bursts';
import { Patch } from '@spillway/shared/water/backend';
import { Slots, spanOf } from '@spillway/shared/water/slots';
import { ONE, SKY } from '@spillway/shared/water/units';
import { Grid } from '@spillway/shared/world/grid';
import { expect, test } from 'vitest';
import { type AnimationResult, CpuEngine } from './cpu-engine';
import { WASM_BACKEND } from './wasm-backend';

test('an animation’s result holds only the rows that changed, and no particles while all are dead', () => {
  const slots = new Slots(new Grid([96, 32, 32]));
  const engine = new CpuEngine(slots.grid.size, slots.grid.faces, WASM_BACKEND);
  const animate = (ticks: number): AnimationResult =>
    engine.animate({
      ticks,
      steps: ticks,
      seed: 1,
      sprayDensity: 0,
      bursts: packBursts([], 1),
      particleCount: 1024,
      tracerCount: 0,
      newTracers: [],
      seen: [],
    });
  expect(animate(300).rows.length).toBeGreaterThanOrEqual(3);
  expect(animate(1)).toMatchObject({ rows: new Int32Array(0), particles: null });

  const column = slots.grid.columnAt(48, 16);
  const patch = new Patch();
  slots.shape[column] = spanOf(2, SKY);
  patch.set(column, 3 * ONE);
  patch.set(slots.firstTile + 1, 1);
  engine.write(patch.toRecords(slots), slots.capacity);
  const { rows, texels, tileFlags } = animate(1);
  expect([[...rows], [...tileFlags]]).toEqual([[1], [0, 1, 0]]);
  expect([...texels.subarray(4 * (column - 1024)).subarray(0, 3)]).toEqual([5, 5, 2]);
});
