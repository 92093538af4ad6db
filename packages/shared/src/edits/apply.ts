/**
 * Carries out commands. Only a machine that holds the water on its CPU can tell where an edit sends it, so the
 * server performs a command and sends the outcome along, and replicas follow it without reading their GPU back.
 */
import { listShower, showerShape } from '../fixtures/feeds';
import { checkFixtureCommand, fixtureAfter, voxelEditsFor } from '../fixtures/placing';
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

/** The voxels of a command, not yet in the world. */
interface Sculpted {
  edits: VoxelEdit[];
  draft: Draft;
  palette: Palette;
  reshaped: number[];
}

/** Applies a command, or throws a Refusal and changes nothing. */
export function perform(world: Simulation, command: Command): Outcome {
  const shape = 'shape' in command ? command.shape : command.tool === 'rain' ? showerShape(command) : null;
  if (shape && !world.grid.clip(boundsOf(shape))) {
    throw new Refusal(`That shape is outside the world, which is ${world.grid.size.join(' × ')} voxels.`);
  }
  if ('id' in command) checkFixtureCommand(world, command);
  const sculpted = prepare(world, command);
  const outcome = plan(world, command, sculpted);
  carryOut(world, command, sculpted, outcome);
  return outcome;
}

/** Applies a command that the server has performed. */
export function follow(world: World, command: Command, outcome: Outcome): void {
  carryOut(world, command, prepare(world, command), outcome);
}

function prepare(world: World, command: Command): Sculpted {
  const edits = isVoxelEdit(command) ? [command] : 'id' in command ? voxelEditsFor(world, command) : [];
  const [draft, palette] = [new Draft(world.voxels), world.palette.clone()];
  const reshaped = edits.flatMap((edit) => sculpt(draft, palette, edit));
  return { edits, draft, palette, reshaped: edits.length > 1 ? [...new Set(reshaped)] : reshaped };
}

function plan(world: Simulation, command: Command, sculpted: Sculpted): Outcome {
  if (command.tool === 'dry') return { levels: new Levels(), gained: 0 - world.water.volume() };
  return 'shape' in command && !isVoxelEdit(command)
    ? planWaterEdit(world, command)
    : planDisplacement(world, sculpted);
}

function carryOut(
  world: World,
  command: Command,
  { edits, draft, palette, reshaped }: Sculpted,
  outcome: Outcome,
): void {
  if (edits.length > 0) world.palette = palette;
  world.voxels.commit(draft);
  world.reshape(reshaped);
  for (const { shape } of edits) world.onVoxelsChanged?.(boundsOf(shape));

  if ('id' in command) world.setFixture(command.id, fixtureAfter(world, command));
  else if (command.tool === 'configure') world.configure(command.settings);
  else if (command.tool === 'storm') world.beginStorm(command.rain, command.ticks);
  else if (command.tool === 'rain') world.water.feed(listShower(world, command), world.ledger);
  else if (command.tool === 'dry') world.water.dry();
  world.settle(outcome);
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
