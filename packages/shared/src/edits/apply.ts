/**
 * Carries out commands. Only a machine that holds the water on its CPU can tell where an edit sends it, so the
 * server performs a command and sends the outcome along, and replicas follow it without reading their GPU back.
 */
import { LIMITS } from '../limits';
import { formatCount, Refusal } from '../refusal';
import type { Palette } from '../voxels/palette';
import { Draft } from '../voxels/voxels';
import { findSpans } from '../water/basins';
import { displace } from '../water/displace';
import { Levels } from '../water/levels';
import { floorOf } from '../water/slots';
import type { Outcome, Simulation, World } from '../world/world';
import { type Command, isVoxelEdit, type VoxelEdit } from './command';
import { sculpt } from './sculpt';
import { boundsOf } from './shapes';
import { planWaterEdit } from './water-tools';

interface Sculpted {
  draft: Draft;
  palette: Palette;
  reshaped: number[];
}

/** Applies a command, or throws a Refusal and changes nothing. */
export function perform(world: Simulation, command: Command): Outcome {
  if ('shape' in command && !world.grid.clip(boundsOf(command.shape))) {
    throw new Refusal(`That shape is outside the world, which is ${world.grid.size.join(' × ')} voxels.`);
  }
  if (isVoxelEdit(command)) {
    const sculpted = prepare(world, command);
    const outcome = planDisplacement(world, sculpted);
    commit(world, command, sculpted);
    world.settle(outcome);
    return outcome;
  }
  const outcome = 'shape' in command ? planWaterEdit(world, command) : { levels: new Levels(), gained: 0 };
  follow(world, command, outcome);
  return outcome;
}

/** Applies a command that the server has performed. */
export function follow(world: World, command: Command, outcome: Outcome): void {
  if (isVoxelEdit(command)) commit(world, command, prepare(world, command));
  else if (command.tool === 'configure') world.configure(command.settings);
  world.settle(outcome);
}

function prepare(world: World, edit: VoxelEdit): Sculpted {
  const draft = new Draft(world.voxels);
  const palette = world.palette.clone();
  return { draft, palette, reshaped: sculpt(draft, palette, edit) };
}

function commit(world: World, edit: VoxelEdit, { draft, palette, reshaped }: Sculpted): void {
  world.palette = palette;
  world.voxels.commit(draft);
  world.reshape(reshaped);
  world.onVoxelsChanged?.(boundsOf(edit.shape));
}

function planDisplacement({ basins, water }: Simulation, { draft, reshaped }: Sculpted): Outcome {
  const levels = new Levels();
  let roofed = basins.roofedCount;
  for (const column of reshaped) {
    const chain = basins.chain(column);
    const newSpans = findSpans(draft, column);
    roofed += newSpans.length - chain.length;
    const waters = chain.map((basin) => water.state[basin]);
    if (waters.every((amount) => amount === 0)) continue;
    const spans = chain.map((basin) => basins.shape[basin]);
    displace(spans, waters, newSpans).forEach((amount, i) => {
      if (amount > 0) levels.set(column, floorOf(newSpans[i]), amount);
    });
  }
  if (roofed > LIMITS.roofedBasins && roofed > basins.roofedCount) {
    throw new Refusal(
      `That would put ${formatCount(roofed)} pockets of air under a roof; the limit is ` +
        `${formatCount(LIMITS.roofedBasins)}. Fill in some caves first.`,
    );
  }
  return { levels, gained: 0 };
}
