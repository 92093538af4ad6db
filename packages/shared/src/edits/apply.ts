/**
 * Carries out commands. Only a machine that holds the water on its CPU can tell where an edit sends it, so the
 * server performs a command and sends the outcome along, and replicas follow it without reading their GPU back.
 */
import { listShower, showerShape } from '../fixtures/feeds';
import { type FixtureChange, fixturesAfter } from '../fixtures/fixture';
import { restoreGates } from '../fixtures/gates';
import { checkFixtureCommand, checkFixtureCounts, fixtureAfter, voxelEditsFor } from '../fixtures/placing';
import { planFixtureCommand } from '../fixtures/undoable';
import { LIMITS } from '../limits';
import { formatCount, Refusal } from '../refusal';
import type { Palette } from '../voxels/palette';
import { Draft } from '../voxels/voxels';
import { findSpans } from '../water/basins';
import { displace } from '../water/displace';
import { Levels } from '../water/levels';
import { floorOf } from '../water/slots';
import type { Outcome, Simulation, World } from '../world/world';
import {
  type Command,
  entryFor,
  isFixtureCommand,
  isHistoryCommand,
  isPageFixtureCommand,
  isTerrainEdit,
  isVoxelEdit,
  isWaterEdit,
} from './command';
import { touches } from './footprint';
import { discOf } from './ground';
import { type Author, SOLE_AUTHOR } from './history';
import { Pen } from './pen';
import { type Changes, entrySheet, type Land, landOf, sheetsOf, writeSheet } from './places';
import { sculpt } from './sculpt';
import type { Shape } from './shapes';
import { boundsOfStamp } from './stamps';
import { planWaterEdit } from './water-tools';

/** The voxels, the palette and the fixtures of a command, not yet in the world. */
interface Staged {
  pen: Pen;
  palette: Palette;
  fixtures: FixtureChange[];
  /** What the history is to record. It is taken before gates fill the air that the command left. */
  written: Changes['sheets'];
}

/** Applies a command, or throws a Refusal and changes nothing. */
export function perform(world: Simulation, command: Command, author: Author = SOLE_AUTHOR): Outcome {
  check(world, command);
  const land = landOf(world);
  const changes = planChanges(world, land, command, author);
  const staged = stage(world, land, command, changes, !isHistoryCommand(command));
  const outcome = plan(world, command, staged);

  // Nothing is refused from here on.
  record(world, land, command, author, staged);
  carryOut(world, command, staged, outcome);
  return changes ? { ...outcome, changes } : outcome;
}

/** Applies a command that the server has performed. */
export function follow(world: World, command: Command, outcome: Outcome): void {
  let staged: Staged;
  try {
    staged = stage(world, landOf(world), command, outcome.changes);
  } catch (error) {
    // Voxels that have drifted can refuse a fill that the server's took. The next hash catches that.
    if (error instanceof Refusal) return;
    throw error;
  }
  carryOut(world, command, staged, outcome);
}

/** How many more basins would be under a roof after a command. It changes nothing. */
export function roofsGainedBy(world: World, command: Command, author: Author): number {
  const land = landOf(world);
  const { draft, reshaped } = stage(world, land, command, planChanges(world, land, command, author)).pen;
  let gained = 0;
  for (const column of reshaped)
    gained += findSpans(draft, column).length - world.basins.chain(column).length;
  return gained;
}

/** Why a world cannot take so many more basins under a roof, or null if it can. */
export function objectionToRoofs({ basins }: World, gained: number): string | null {
  const roofed = basins.roofedCount + gained;
  if (roofed <= LIMITS.roofedBasins || gained <= 0) return null;
  return (
    `That would put ${formatCount(roofed)} pockets of air under a roof; the limit is ` +
    `${formatCount(LIMITS.roofedBasins)}. Fill in some caves first.`
  );
}

function check(world: World, command: Command): void {
  const { grid, palette } = world;
  const shape = shapeOf(command);
  if (shape && !touches(grid, shape)) {
    throw new Refusal(`That shape is outside the world, which is ${grid.size.join(' × ')} voxels.`);
  }
  if (isFixtureCommand(command)) checkFixtureCommand(world, command);
  if (command.tool === 'configure') world.gravity.amend(world.settings, command.settings, world.tick);
  if (command.tool === 'recolor' && command.voxel > palette.entries.length) {
    throw new Refusal(`The palette has no entry ${command.voxel}; it ends at ${palette.entries.length}.`);
  }
  if (command.tool === 'replaceColor' && !palette.entries.includes(command.from))
    throw new Refusal('No voxel has that colour. Somebody may have changed it.');
}

function shapeOf(command: Command): Shape | null {
  if ('shape' in command) return command.shape;
  if (command.tool === 'stamp') return { box: boundsOfStamp(command) };
  if (command.tool === 'fill') return { box: [command.at, command.at] };
  if (isTerrainEdit(command)) return discOf(command);
  return command.tool === 'rain' ? showerShape(command) : null;
}

/** What a command writes, for those that need the history to tell. A replica has none. */
function planChanges(world: World, land: Land, command: Command, author: Author): Changes | undefined {
  if (isPageFixtureCommand(command)) return planFixtureCommand(world, command);
  if (!isHistoryCommand(command)) return undefined;
  const changes = world.history.plan(author, command, land);
  checkFixtureCounts(fixturesAfter(world.fixtures, changes.fixtures));
  return changes;
}

function stage(world: World, land: Land, command: Command, changes?: Changes, isRecorded = false): Staged {
  const [pen, palette] = [new Pen(new Draft(land.voxels)), world.palette.clone()];
  let fixtures = changes?.fixtures ?? [];
  for (const sheet of changes?.sheets ?? []) writeSheet(pen, palette, sheet);
  if (isVoxelEdit(command)) sculpt(pen.draft, palette, command, pen);
  if (isFixtureCommand(command)) {
    for (const edit of voxelEditsFor(world, command)) sculpt(pen.draft, palette, edit, pen);
    const fixture = fixtureAfter(world, command);
    fixtures = [[command.id, fixture && { fixture }]];
  }
  const entries = recolor(palette, command).map((voxel) => entrySheet(palette, voxel));
  const written = isRecorded ? [...sheetsOf(pen), ...entries] : [];
  restoreGates(pen, world.voxels, world.fixtures, fixturesAfter(world.fixtures, fixtures));
  return { pen, palette, fixtures, written };
}

/** Gives their new colour to the entries that a command changes, and returns their voxel values. */
function recolor(palette: Palette, command: Command): number[] {
  if (command.tool !== 'recolor' && command.tool !== 'replaceColor') return [];
  const voxels = command.tool === 'recolor' ? [command.voxel] : palette.valuesOf(command.from);
  for (const voxel of voxels) {
    palette.entries[voxel - 1] = entryFor(command);
    if (command.tool === 'replaceColor') palette.sealed.add(voxel);
  }
  return voxels;
}

function record({ history }: World, land: Land, command: Command, author: Author, staged: Staged): void {
  if (isHistoryCommand(command)) return history.move(author, command);
  // A plain gate's voxels are nobody's to undo.
  const isOfFixture = isFixtureCommand(command) || isPageFixtureCommand(command);
  history.record(isOfFixture ? null : author, { sheets: staged.written, fixtures: [] }, land);
  if (!isOfFixture || command.tool === 'adjust' || command.tool === 'setGate') return;

  const change = staged.fixtures[staged.fixtures.length - 1];
  history.record(isPageFixtureCommand(command) ? author : null, { sheets: [], fixtures: [change] }, land);
  if (command.tool === 'place') history.placers.set(command.id, author.player);
  else if (command.tool !== 'removeFixture') history.placers.delete(change[0]);
}

function plan(world: Simulation, command: Command, { pen }: Staged): Outcome {
  if (command.tool === 'dry') return { levels: new Levels(), gained: 0 - world.water.volume() };
  return isWaterEdit(command) ? planWaterEdit(world, command) : planDisplacement(world, pen);
}

function carryOut(
  world: World,
  command: Command,
  { pen, palette, fixtures }: Staged,
  outcome: Outcome,
): void {
  // A palette is replaced whole, and only when it changes, so that whoever draws it can tell.
  if (!palette.equals(world.palette)) world.palette = palette;
  world.voxels.commit(pen.draft);
  world.reshape([...pen.reshaped]);
  if (world.onVoxelsChanged) for (const box of pen.boxes) world.onVoxelsChanged(box);

  for (const change of fixtures) world.changeFixture(change);
  if (command.tool === 'configure')
    world.configure(world.gravity.amend(world.settings, command.settings, world.tick));
  else if (command.tool === 'storm') world.beginStorm(command.rain, command.ticks);
  else if (command.tool === 'rain') world.water.feed(listShower(world, command), world.ledger);
  else if (command.tool === 'dry') world.water.dry();
  world.settle(outcome);
}

/** Where the water of some columns goes when they get the voxels of a draft. */
export function planDisplacement(
  world: Simulation,
  { draft, reshaped }: Pick<Pen, 'draft' | 'reshaped'>,
): Outcome {
  const { basins, water } = world;
  const levels = new Levels();
  let gained = 0;
  for (const column of reshaped) {
    const chain = basins.chain(column);
    const newSpans = findSpans(draft, column);
    gained += newSpans.length - chain.length;
    if (chain.every((basin) => water.state[basin] === 0)) continue;
    const waters = chain.map((basin) => water.state[basin]);
    const spans = chain.map((basin) => basins.shape[basin]);
    displace(spans, waters, newSpans).forEach((amount, i) => {
      if (amount > 0) levels.set(column, floorOf(newSpans[i]), amount);
    });
  }
  const objection = objectionToRoofs(world, gained);
  if (objection) throw new Refusal(objection);
  return { levels, gained: 0 };
}
