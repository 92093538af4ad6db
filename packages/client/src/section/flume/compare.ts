import { fixturesOf } from '@spillway/shared/fixtures/fixture';
import { bedSpanOf } from '@spillway/shared/sand/layer';
import {
  type Channel,
  DAM,
  isInChannel,
  JUMP,
  WEIR,
  WIDTH,
} from '@spillway/shared/terrain/generators/flume-plan';
import { ceilingOf, floorOf } from '@spillway/shared/water/slots';
import { ONE, TICKS_PER_SECOND } from '@spillway/shared/water/units';
import type { World } from '@spillway/shared/world/world';
import type { Profile } from '../profile';
import { type Comparison, withoutTheory } from './comparison';
import { compareDamBreak } from './dam-break';
import type { Bench } from './experiments';
import { compareJump, compareWeir } from './steady-flow';

/** A floor counts as the plan's within this many voxels, which covers the rounding of a fine bed. */
const FLOOR_TOLERANCE = 0.01;

const PARTS = {
  damBreak: { gate: { id: DAM.gate, position: DAM.at }, spring: null },
  weir: { gate: null, spring: WEIR.spring },
  jump: { gate: { id: JUMP.gate, position: JUMP.gateAt }, spring: JUMP.spring },
};

/** Lays an experiment's theory over its section, or says why the theory does not apply to the world as it is now. */
export function compare(world: World, { name, channel }: Bench, profile: Profile): Comparison {
  const objection = whyNoTheory(world, name, channel);
  if (objection) return withoutTheory(`No theory: ${objection}.`);
  if (name === 'damBreak') {
    const openedAt = world.openedAt.get(DAM.gate);
    const seconds = openedAt === undefined ? null : Math.max(0, profile.tick - openedAt) / TICKS_PER_SECOND;
    return compareDamBreak(profile, seconds);
  }
  const spring = world.fixtures.get(PARTS[name].spring);
  if (spring?.kind !== 'spring' || spring.rate === 0)
    return withoutTheory('No theory: the spring gives no water.');
  return (name === 'weir' ? compareWeir : compareJump)(profile, spring.rate / WIDTH, channel.section[0]);
}

function whyNoTheory(world: World, name: Bench['name'], channel: Channel): string | null {
  const { settings, fixtures } = world;
  const { gate, spring } = PARTS[name];
  if (settings.slope.some((slope) => slope !== 0)) return 'it needs a level channel, and gravity is tilted';
  if (settings.inertia < 256) return 'it needs water that keeps its momentum, and Inertia is under 256';
  if (world.rain > 0 || settings.evaporation > 0) return 'rain or evaporation changes the discharge';
  const intruder = fixturesOf(fixtures, 'spring', 'sink').find(
    ([id, { at }]) =>
      id !== spring && isInChannel(channel, at[0], at[2]) && at[0] <= channel.x + channel.section[1],
  );
  if (intruder) return `a ${intruder[1].kind} in the channel changes the discharge`;
  const fixture = gate && fixtures.get(gate.id);
  const wall = gate && fixture?.kind === 'gate' ? { position: gate.position, height: fixture.height } : null;
  if (gate && !wall) return 'the gate has been removed';
  return isAsBuilt(world, channel, wall) ? null : 'somebody has built or dug in the channel';
}

/** Whether a channel has the plan's bed, with nothing in it but its gate, between walls with no hole. */
function isAsBuilt(
  world: World,
  channel: Channel,
  gate: { position: number; height: number } | null,
): boolean {
  const { grid, basins } = world;
  for (let position = -1; position <= channel.section[1] + 1; position++) {
    const [bed, rim] = [channel.bedAt(position), channel.rimAt(position)];
    const floor = bed + (position === gate?.position ? gate.height : 0);
    for (let across = -1; across <= WIDTH; across++) {
      const column = grid.columnAt(channel.x + position, channel.z + across);
      const span = bedSpanOf(world, basins.basinOver(column, Math.floor(bed)));
      const isWall = across < 0 || across === WIDTH || position < 0 || position === channel.length;
      const isRight = isWall
        ? floorOf(span) >= rim * ONE
        : Math.abs(floorOf(span) / ONE - floor) < FLOOR_TOLERANCE && ceilingOf(span) >= rim * ONE;
      if (!isRight) return false;
    }
  }
  return true;
}
