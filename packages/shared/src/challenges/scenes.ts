/** Keeps a world's state, puts it back, and lays a building over a challenge's start. */
import { specOf } from '../fixtures/fixture';
import { FixtureStates } from '../fixtures/states';
import { waterBetween } from '../water/displace';
import { Levels } from '../water/levels';
import { ceilingOf, floorOf } from '../water/slots';
import { planChangedColumns } from '../world/changed-columns';
import { DIRECTIONS, NONE } from '../world/grid';
import { addToLedger } from '../world/ledger';
import { loadLand, loadWater, TileEncoder } from '../world/tiles';
import type { Scene, Simulation, WorldHeader } from '../world/world';

export function takeScene(world: Simulation, { land, water } = new TileEncoder(world)): Scene {
  const { header } = world;
  delete header.challenge;
  return {
    header,
    land: land.all().map(({ bytes }) => bytes),
    water: water.all().map(({ bytes }) => bytes),
  };
}

/** Makes a world of the same size hold a scene. That leaves it with no challenge. */
export function loadScene(world: Simulation, { header, land, water }: Scene): void {
  world.restore({ ...header, palette: [...header.palette] });
  land.forEach((bytes, tile) => loadLand(world, tile, bytes));
  water.forEach((bytes, tile) => loadWater(world, tile, bytes));
}

/**
 * Gives a world that holds a challenge's start the voxels, the sand and the fixtures of `building`. Nothing else is
 * read from that, so the result does not depend on how it came about.
 */
export function layBuilding(world: Simulation, building: Simulation): void {
  const { grid, voxels } = world;
  const { reshaped, levels, surpluses } = planWater(world, building);
  addToLedger(world.sandLedger, building.water.sandVolume() - world.water.sandVolume());
  const { palette, sealed } = building.header;
  world.restore({ ...world.header, palette, sealed, ...fixturesAtRelease(world, building) });
  for (let i = 0; i < grid.tileCount * grid.layers; i++) voxels.replace(i, building.voxels.chunk(i));
  for (let tile = 0; tile < grid.tileCount; tile++) voxels.replaceBed(tile, building.voxels.bed(tile));
  const bodies = bodiesOfWater(world, surpluses);
  world.reshape(reshaped);
  world.updateKinds();
  world.settle({ levels, gained: 0 });
  for (const body of bodies) spreadSurplus(world, body, surpluses);
}

/** Players' fixtures follow the challenge's own in an order that their places decide, and each starts afresh. */
function fixturesAtRelease(start: Simulation, { fixtures }: Simulation) {
  const keyOf = ([id, fixture]: FixtureEntry): string =>
    JSON.stringify([fixture.kind, specOf(fixture).cells(fixture), fixture, id]);
  const given = [...start.fixtures].map(([id, fixture]): FixtureEntry => [id, fixtures.get(id) ?? fixture]);
  const added = [...fixtures]
    .filter(([id]) => !start.fixtures.has(id))
    .sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
  const states = new FixtureStates();
  for (const [id, fixture] of [...given, ...added]) {
    const isAsGiven = JSON.stringify(start.fixtures.get(id)) === JSON.stringify(fixture);
    states.change(id, undefined, { fixture, state: isAsGiven ? start.states.get(id, fixture) : undefined });
  }
  return { fixtures: [...given, ...added], ...states.stored() };
}

type FixtureEntry = WorldHeader['fixtures'][number];

/** The water that a building has pushed out of each column, in 1/65536 voxel. */
type Surpluses = Map<number, number>;

/** Works out the sand and the water of each column that a building changes. No water ends up higher than it stood. */
function planWater(start: Simulation, building: Simulation) {
  const surpluses: Surpluses = new Map();
  const { reshaped, levels } = planChangedColumns(start, building, (oldSpans, oldWaters, spans, column) => {
    const waters = spans.map((span) =>
      sum(oldSpans.map((old, i) => waterBetween(old, oldWaters[i], floorOf(span), ceilingOf(span)))),
    );
    if (sum(oldWaters) > sum(waters)) surpluses.set(column, sum(oldWaters) - sum(waters));
    return waters;
  });
  return { reshaped, levels, surpluses };
}

/** Groups the wet columns that are joined to a column with a surplus. */
function bodiesOfWater({ grid, basins, water }: Simulation, surpluses: Surpluses): number[][] {
  const seen = new Set<number>();
  const bodies: number[][] = [];
  for (const first of surpluses.keys()) {
    if (seen.has(first)) continue;
    const body = [first];
    seen.add(first);
    for (const column of body) {
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        const other = grid.beside(column, direction);
        if (other === NONE || seen.has(other)) continue;
        if (!basins.chain(other).some((basin) => water.state[basin] > 0)) continue;
        seen.add(other);
        body.push(other);
      }
    }
    bodies.push(body);
  }
  return bodies;
}

/** Raises what is left of a body of water evenly, as a stone does a pond. If none is left, the water lies on top. */
function spreadSurplus(world: Simulation, body: number[], surpluses: Surpluses): void {
  const { basins, water } = world;
  const surplus = sum(body.map((column) => surpluses.get(column) ?? 0));
  const wet = body.filter((column) => water.state[column] > 0);
  const takers = wet.length > 0 ? wet : body;
  const levels = new Levels();
  takers.forEach((column, i) => {
    const share = Math.floor((surplus + i) / takers.length);
    levels.set(column, floorOf(basins.shape[column]), water.state[column] + share);
  });
  world.settle({ levels, gained: 0 });
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((a, b) => a + b, 0);
}
