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
import { type Command, entryFor, isHistoryCommand, isTerrainEdit, isVoxelEdit, isWaterEdit } from './command';
import { touches } from './footprint';
import { discOf } from './ground';
import { type Author, SOLE_AUTHOR } from './history';
import { Pen } from './pen';
import { entrySheet, sheetsOf, writeSheet } from './places';
import { sculpt } from './sculpt';
import type { Shape } from './shapes';
import type { Sheet } from './sheets';
import { boundsOfStamp } from './stamps';
import { planWaterEdit } from './water-tools';

/** The voxels and the palette of a command, not yet in the world. */
interface Sculpted {
  pen: Pen;
  palette: Palette;
}

/** Applies a command, or throws a Refusal and changes nothing. */
export function perform(world: Simulation, command: Command, author: Author = SOLE_AUTHOR): Outcome {
  check(world, command);
  const { history } = world;
  const restored = isHistoryCommand(command) ? history.plan(author.player, command, world) : undefined;
  const sculpted = prepare(world, command, restored);
  const outcome = plan(world, command, sculpted);

  // Nothing is refused from here on. A gate's voxels are nobody's to undo.
  if (isHistoryCommand(command)) history.move(author.player, command);
  else history.record('id' in command ? null : author, writtenBy(command, sculpted), world);
  if (command.tool === 'place') history.placers.set(command.id, author.player);
  if (command.tool === 'dismantle') history.placers.delete(command.id);
  carryOut(world, command, sculpted, outcome);
  return restored ? { ...outcome, restored } : outcome;
}

/** Applies a command that the server has performed. */
export function follow(world: World, command: Command, outcome: Outcome): void {
  let sculpted: Sculpted;
  try {
    sculpted = prepare(world, command, outcome.restored);
  } catch (error) {
    // Voxels that have drifted can refuse a fill that the server's took. The next hash catches that.
    if (error instanceof Refusal) return;
    throw error;
  }
  carryOut(world, command, sculpted, outcome);
}

function check(world: World, command: Command): void {
  const { grid, palette } = world;
  const shape = shapeOf(command);
  if (shape && !touches(grid, shape)) {
    throw new Refusal(`That shape is outside the world, which is ${grid.size.join(' × ')} voxels.`);
  }
  if ('id' in command) checkFixtureCommand(world, command);
  if (command.tool === 'configure') world.gravity.amend(world.settings, command.settings, world.tick);
  if (command.tool === 'recolor' && command.voxel > palette.entries.length) {
    throw new Refusal(`The palette has no entry ${command.voxel}; it ends at ${palette.entries.length}.`);
  }
}

function shapeOf(command: Command): Shape | null {
  if ('shape' in command) return command.shape;
  if (command.tool === 'stamp') return { box: boundsOfStamp(command) };
  if (command.tool === 'fill') return { box: [command.at, command.at] };
  if (isTerrainEdit(command)) return discOf(command);
  return command.tool === 'rain' ? showerShape(command) : null;
}

function prepare(world: World, command: Command, restored: Sheet[] = []): Sculpted {
  const edits = isVoxelEdit(command) ? [command] : 'id' in command ? voxelEditsFor(world, command) : [];
  const [pen, palette] = [new Pen(new Draft(world.voxels)), world.palette.clone()];
  for (const edit of edits) sculpt(pen.draft, palette, edit, pen);
  for (const sheet of restored) writeSheet(pen, palette, sheet);
  if (command.tool === 'recolor') palette.entries[command.voxel - 1] = entryFor(command);
  return { pen, palette };
}

function writtenBy(command: Command, { pen, palette }: Sculpted): Sheet[] {
  return command.tool === 'recolor'
    ? [entrySheet({ voxels: pen.draft, palette }, command.voxel)]
    : sheetsOf(pen);
}

function plan(world: Simulation, command: Command, { pen }: Sculpted): Outcome {
  if (command.tool === 'dry') return { levels: new Levels(), gained: 0 - world.water.volume() };
  return isWaterEdit(command) ? planWaterEdit(world, command) : planDisplacement(world, pen);
}

function carryOut(world: World, command: Command, { pen, palette }: Sculpted, outcome: Outcome): void {
  // A palette is replaced whole, and only when it changes, so that whoever draws it can tell.
  if (palette.entries.some((entry, i) => entry !== world.palette.entries[i])) world.palette = palette;
  world.voxels.commit(pen.draft);
  world.reshape([...pen.reshaped]);
  if (world.onVoxelsChanged) for (const box of pen.boxes) world.onVoxelsChanged(box);

  if ('id' in command) world.setFixture(command.id, fixtureAfter(world, command));
  else if (command.tool === 'configure')
    world.configure(world.gravity.amend(world.settings, command.settings, world.tick));
  else if (command.tool === 'storm') world.beginStorm(command.rain, command.ticks);
  else if (command.tool === 'rain') world.water.feed(listShower(world, command), world.ledger);
  else if (command.tool === 'dry') world.water.dry();
  world.settle(outcome);
}

/** Where the water of some columns goes when they get the voxels of a draft. */
export function planDisplacement(
  { basins, water }: Simulation,
  { draft, reshaped }: Pick<Pen, 'draft' | 'reshaped'>,
): Outcome {
  const levels = new Levels();
  let roofed = basins.roofedCount;
  for (const column of reshaped) {
    const chain = basins.chain(column);
    const newSpans = findSpans(draft, column);
    roofed += newSpans.length - chain.length;
    if (chain.every((basin) => water.state[basin] === 0)) continue;
    const waters = chain.map((basin) => water.state[basin]);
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
