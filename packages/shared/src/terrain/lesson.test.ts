/** What `docs/players/lesson.md` tells a class to expect of a storm. */
import { expect, test } from 'vitest';
import { applyCommand } from '../edits/apply';
import type { Command } from '../edits/command';
import { readingsOf } from '../fixtures/gauge';
import { add, configure, place, remove, scene } from '../testing/scenes';
import { ONE, TICKS_PER_SECOND } from '../water/units';

const [LENGTH, WIDTH] = [96, 16];
const [DAM, TOWN] = [79, 82];
/** The rain is that of the Water panel, in 1/65536 voxel a tick. */
const [RAIN, STORM_SECONDS, WATCHED_SECONDS] = [44, 20, 150];

/** A long valley of voxels that falls to the east. Its stream is in rows 7 and 8. */
function valleyGround(): Command[] {
  const commands: Command[] = [];
  for (let z = 0; z < WIDTH; z++) {
    const bank = Math.floor(Math.abs(z - 7.5));
    for (let x = 0; x < LENGTH; x += 16) commands.push(add([x, 0, z], [x + 15, 5 - x / 16 + bank, z]));
  }
  return commands;
}

/** Runs a storm, and returns what the town's gauge shows. */
function floodAfter(...commands: Command[]) {
  const world = scene([LENGTH, 16, WIDTH], ...valleyGround(), ...commands);
  applyCommand(world, configure({ sides: { ...world.settings.sides, east: 'drain' } }));
  applyCommand(world, place('town', { kind: 'gauge', at: [TOWN, 1, 8] }));
  applyCommand(world, { tool: 'storm', rain: RAIN, ticks: STORM_SECONDS * TICKS_PER_SECOND });
  world.step(WATCHED_SECONDS * TICKS_PER_SECOND);
  const readings = readingsOf(world.states.of('gauge').get('town')!.storm);
  const volume = readings.reduce((sum, { discharge }) => sum + discharge, 0);
  return {
    peak: readings.reduce((highest, each) => (each.discharge > highest.discharge ? each : highest)),
    volume,
    meanSeconds: readings.reduce((sum, { seconds, discharge }) => sum + seconds * discharge, 0) / volume,
  };
}

const natural = floodAfter();

test('the flood of a long valley peaks after the rain, and carries what fell above the gauge', () => {
  const fallen = ((TOWN + 1) * WIDTH * RAIN * STORM_SECONDS * TICKS_PER_SECOND) / ONE;
  expect(natural.peak.seconds).toBeGreaterThan(STORM_SECONDS);
  expect(natural.volume / fallen).toBeCloseTo(1, 1);
});

test('a dam with a small outlet lowers the peak, delays the water, and passes about as much', () => {
  const dammed = floodAfter(add([DAM, 0, 0], [DAM, 11, WIDTH - 1]), remove([DAM, 2, 7], [DAM, 2, 8]));
  expect(dammed.peak.discharge).toBeLessThan(0.7 * natural.peak.discharge);
  expect(dammed.meanSeconds).toBeGreaterThan(1.25 * natural.meanSeconds);
  expect(dammed.volume / natural.volume).toBeCloseTo(1, 1);
});
