/** Builds small worlds by hand, and reads them in voxels. */
import { applyCommand } from '../edits/apply';
import type { Command } from '../edits/command';
import { parseCommand } from '../edits/command-schema';
import type { Shape } from '../edits/shapes/shapes';
import type { Fixture } from '../fixtures/fixture';
import { generateWorld } from '../terrain/generators/terrains';
import { WorldBuilder } from '../terrain/world-builder';
import type { Vec3 } from '../vector';
import { Patch } from '../water/backend';
import type { SettingsChanges } from '../water/settings';
import { ONE, TICKS_PER_SECOND } from '../water/units';
import { NONE, tileOf } from '../world/grid';
import { EARTH, sizeOfPlanet } from '../world/planet';
import type { WorldSpec } from '../world/spec';
import type { Simulation, World } from '../world/world';

export const STONE = '#8a8f98';

/** The spec of a planet as large as the Earth, with layers of a kilometre and no spin. */
export function testPlanet(side: number, layers: number, seaLevel: number): Omit<WorldSpec, 'faces'> {
  return {
    name: 'Planet',
    size: sizeOfPlanet(side, layers),
    origin: { generator: 'test', version: 1, seed: 0 },
    scale: { metresPerColumn: 9_220_000 / side, metresPerLayer: 1000, baseMetres: -1000 * seaLevel },
    planet: { ...EARTH, day: 0, seaLevel, thickness: 0.25 },
  };
}

/** A bare planet of 32 columns a side under a sea, which may have no depth. */
export function oceanScene(depth: number, ...commands: Command[]): Simulation {
  const world = new WorldBuilder(testPlanet(32, 32, depth)).finish(() => depth);
  for (const command of commands) applyCommand(world, command);
  return world;
}

export function box(low: Vec3, high: Vec3 = low): Shape {
  return { box: [low, high] };
}

export function add(low: Vec3, high?: Vec3): Command {
  return { tool: 'add', shape: box(low, high), color: STONE };
}

export function remove(low: Vec3, high?: Vec3): Command {
  return { tool: 'remove', shape: box(low, high) };
}

export function flood(low: Vec3, high?: Vec3): Command {
  return { tool: 'flood', shape: box(low, high) };
}

export function pour(low: Vec3, high?: Vec3): Command {
  return { tool: 'pour', shape: box(low, high) };
}

export function configure(settings: SettingsChanges): Command {
  return { tool: 'configure', settings };
}

/** Makes a command that places a fixture. Fields that are left out get their defaults. */
export function place(id: string, fixture: Partial<Fixture>): Command {
  return parseCommand({ tool: 'place', id, fixture });
}

/** An empty world after some commands. */
export function scene(size: Vec3, ...commands: Command[]): Simulation {
  const world = generateWorld({ terrain: 'empty', size });
  for (const command of commands) applyCommand(world, command);
  return world;
}

/** A world whose ground has a fine bed, after some commands. */
export function fineScene(
  size: Vec3,
  heightAt: (x: number, z: number) => number,
  ...commands: Command[]
): Simulation {
  const [width, , depth] = size;
  const ground = Array.from({ length: width * depth }, (_, i) => heightAt(i % width, Math.floor(i / width)));
  const world = generateWorld({ terrain: 'empty', size, ground });
  for (const command of commands) applyCommand(world, command);
  return world;
}

/** The water of each basin in a column, from the sky down. */
export function depthsAt({ grid, basins, water }: Simulation, x: number, z: number): number[] {
  return basins.chain(grid.columnAt(x, z)).map((basin) => water.state[basin] / ONE);
}

/** Water that the ledger does not account for, in 1/65536 voxel. */
export function imbalance({ water, ledger }: Simulation): number {
  return water.volume() - (ledger.start + ledger.added - ledger.taken);
}

/** Steps until the water sleeps, and returns whether it did so in time. */
export function stepToRest(world: Simulation, maxTicks: number): boolean {
  for (let i = 0; i < maxTicks && !world.water.asleep; i++) world.step(1);
  return world.water.asleep;
}

/** Sets the water of a sky basin directly, bypassing the rules, as a faulty GPU might. */
export function corruptBasin({ grid, basins, water }: World, x: number, z: number, voxels: number): void {
  const column = grid.columnAt(x, z);
  const patch = new Patch();
  patch.set(column, voxels * ONE);
  patch.set(basins.firstTile + tileOf(column), 1);
  water.write(patch);
}

/** Sets the velocity of every sky link directly, in voxels a tick. It lasts until the water takes a step. */
export function setVelocities(
  { grid, basins, water }: World,
  velocityOf: (column: number, axis: number) => number,
): void {
  const patch = new Patch();
  for (let column = 0; column < grid.columnCount; column++) {
    for (const axis of [0, 1]) {
      if (grid.beside(column, axis) !== NONE)
        patch.set(basins.skyLink(column, axis), Math.round(velocityOf(column, axis) * 256 * ONE));
    }
  }
  water.write(patch);
}

/** A pond 32 wide and 2 deep that turns as a whole about its middle, from +x toward +z, in radians a second. */
export function vortex(rate: number): Simulation {
  const world = scene([32, 16, 32], flood([0, 0, 0], [31, 1, 31]));
  const { grid } = world;
  setVelocities(
    world,
    (column, axis) =>
      ((axis === 0 ? 15.5 - grid.zOf(column) : grid.xOf(column) - 15.5) * rate) / TICKS_PER_SECOND,
  );
  return world;
}

/** Steps a second at a time until something holds, and returns whether it did within so many seconds. */
export function holdsWithin(world: Simulation, seconds: number, holds: () => boolean): boolean {
  for (let left = seconds; left > 0 && !holds(); left--) world.step(TICKS_PER_SECOND);
  return holds();
}
