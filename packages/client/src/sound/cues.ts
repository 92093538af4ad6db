/** Which effect a command or a body's movement plays. */
import { columnOfCell, layerOfCell } from '@spillway/shared/damage/cells';
import { type Command, specOfCommand } from '@spillway/shared/edits/command';
import { boundsOf } from '@spillway/shared/edits/shapes/shapes';
import { type Fixture, specOf } from '@spillway/shared/fixtures/fixture';
import { add, scale, type Vec3 } from '@spillway/shared/vector';
import { floorOf } from '@spillway/shared/water/slots';
import { ONE } from '@spillway/shared/water/units';
import type { World } from '@spillway/shared/world/world';
import type { BodyEvent, Wetness } from '../body/body-state';
import type { EffectName } from './synthesis/effects';

export interface Cue {
  name: EffectName;
  /** In cells. A cue with no place is heard only by the player who caused it. */
  at: Vec3 | null;
}

const EFFECT_OF: Partial<Record<Command['tool'], EffectName>> = {
  add: 'build',
  stamp: 'build',
  move: 'build',
  path: 'build',
  remove: 'dig',
  paint: 'paint',
  fill: 'paint',
  replaceColor: 'paint',
  raise: 'raise',
  lower: 'lower',
  flatten: 'flatten',
  smooth: 'smooth',
  screed: 'smooth',
  sand: 'sand',
  shapeSand: 'sand',
  sandTower: 'flatten',
  pour: 'pour',
  flood: 'splash',
  drain: 'drain',
  dry: 'drain',
  rain: 'shower',
  place: 'place',
  addFixture: 'place',
  dismantle: 'dismantle',
  removeFixture: 'dismantle',
  setGate: 'ratchet',
  undo: 'undo',
  redo: 'redo',
  break: 'crack',
};

/** Call this before the command is applied, while a fixture that it removes is still there. */
export function cueOf(world: World, command: Command): Cue | null {
  const movesGate = command.tool === 'adjust' && 'height' in command.changes;
  const name = movesGate ? 'ratchet' : EFFECT_OF[command.tool];
  return name ? { name, at: placeOf(world, command) } : null;
}

export function effectOfBody({ kind }: BodyEvent, wetness: Wetness): EffectName {
  if (kind === 'splash') return 'splash';
  if (kind === 'stroke' || wetness !== 'dry') return 'wade';
  return kind === 'land' ? 'thud' : 'step';
}

function placeOf({ grid, basins, fixtures }: World, command: Command): Vec3 | null {
  if (command.tool === 'break') {
    const cell = command.cells[command.cells.length >> 1];
    return [grid.xOf(columnOfCell(cell)), layerOfCell(cell), grid.zOf(columnOfCell(cell))];
  }
  if (command.tool === 'move') return command.to;
  if ('fixture' in command) return placeOfFixture(command.fixture);
  if ('id' in command) {
    const fixture = fixtures.get(command.id);
    return fixture ? placeOfFixture(fixture) : null;
  }
  const shape = specOfCommand(command).bounds(command);
  const box = shape && grid.clip(boundsOf(shape));
  if (!box) return null;
  const [x, y, z] = scale(add(...box), 0.5).map(Math.floor);
  // A brush that works on whole columns has no height of its own, so it is heard from the ground.
  return [x, 'shape' in command ? y : floorOf(basins.shape[grid.columnAt(x, z)]) / ONE, z];
}

function placeOfFixture(fixture: Fixture): Vec3 {
  return specOf(fixture).cells(fixture)[0];
}
