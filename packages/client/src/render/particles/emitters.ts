/**
 * The sources of particles, apart from the water's own spray. Each gives bursts: boxes that the engine fills with
 * particles.
 */
import { type BreakCommand, columnOfCell, layerOfCell } from '@spillway/shared/damage/cells';
import type { Command } from '@spillway/shared/edits/command';
import { boundsOf, type Shape } from '@spillway/shared/edits/shapes/shapes';
import { fixturesOf } from '@spillway/shared/fixtures/fixture';
import type { Fountain } from '@spillway/shared/fixtures/fountain';
import type { Source } from '@spillway/shared/fixtures/source';
import type { Burst } from '@spillway/shared/particles/bursts';
import { traitsOf } from '@spillway/shared/particles/particle';
import { add, scale, type Vec3 } from '@spillway/shared/vector';
import { AIR } from '@spillway/shared/voxels/chunk';
import { voxelAt, voxelIn } from '@spillway/shared/voxels/voxels';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';
import type { Grid } from '@spillway/shared/world/grid';
import { ruleScaleOf } from '@spillway/shared/world/scale';
import type { World } from '@spillway/shared/world/world';
import { flowIn, SPOUT_HEIGHT, wheelIn } from '../../fixtures/machines';
import { footingOf } from '../overlays/footing';

export const FOUNTAIN_COLORS = { stop: 0xff9a76, slide: 0xffe27a, follow: 0x8fdcff };
const FOUNTAIN_SECONDS = 5;
const RAIN_SPEED = 42;
const RAIN_TRAITS = traitsOf(0xdbeaf7, 'stop', 0, 'rain');
/** A dig is sampled at this many cells along each axis. */
const DEBRIS_SAMPLES = 4;
/** How many of the voxels that break together throw splinters. */
const SPLINTERING_VOXELS = 24;
const MIDDLE: Vec3 = [0.5, 0.5, 0.5];

/** Where the player looks, and about how far they see round it. */
export interface Focus {
  centre: Vec3;
  radius: number;
}

/**
 * Returns the bursts of fountains over `ticks` ticks, and of springs and rain over the `flowing` ticks in which the
 * water moved. `budget` is the total number of particles.
 */
export function steadyBursts(
  world: World,
  { ticks, flowing }: { ticks: number; flowing: number },
  budget: number,
  focus: Focus,
): Burst[] {
  const [seconds, wetSeconds] = [ticks / TICKS_PER_SECOND, flowing / TICKS_PER_SECOND];
  const fountains = fixturesOf(world.fixtures, 'fountain');
  const perJet = (budget * seconds) / FOUNTAIN_SECONDS / Math.max(fountains.length, 3);
  const bursts = [
    ...fountains.map(([, fountain]) =>
      fountainBurst({ ...fountain, at: footingOf(world, fountain.at) }, perJet, seconds),
    ),
    ...fixturesOf(world.fixtures, 'spring').map(([, spring]) =>
      springBurst({ ...spring, at: footingOf(world, spring.at) }, wetSeconds * Math.sqrt(budget)),
    ),
    ...machineBursts(world, wetSeconds * Math.sqrt(budget)),
  ];
  if (world.rain === 0) return bursts;
  // In a real place the drops follow mm/h, of which a hard storm has about as many as it has units elsewhere.
  const strength = world.rain * (ruleScaleOf(world.spec)?.millimetresPerHour ?? 1);
  // Rain falls only near the focus, so that it is as dense in a large world as in a small one.
  const drops = wetSeconds * Math.min(budget / 8, 1500 * Math.sqrt(strength));
  const { grid, space } = world;
  if (grid.globe) {
    const reach = Math.min(focus.radius, grid.globe.side);
    const shower = rainBurst(focus.centre, reach, Math.min((2 * reach) / space.thickness, 110), drops);
    return [...bursts, ...overEdges(grid, shower)];
  }
  const [width, , depth] = grid.size;
  const radius = Math.min(focus.radius, Math.max(width, depth) / 2);
  const [x, z] = [width, depth].map((size, i) =>
    Math.max(Math.min(focus.centre[2 * i], size - radius), Math.min(radius, size / 2)),
  );
  return [...bursts, rainBurst([x, focus.centre[1], z], radius, Math.min(2 * radius, 110), drops)];
}

/** Returns the bursts of a command. Call this before the command is applied, while what it digs out is still there. */
export function burstsFor(world: World, command: Command, budget: number): Burst[] {
  if (command.tool === 'remove') return debrisOf(world, command.shape, budget);
  if (command.tool === 'break') return splintersOf(world, command);
  if (command.tool !== 'rain') return [];
  const drops = Math.min(budget / 64, 20 * command.radius);
  return overEdges(world.grid, rainBurst(command.at, 0.85 * command.radius, 24, drops));
}

/** Lists the cell and the colour of each voxel that is about to break. */
export function piecesOf(
  { grid, voxels, palette }: World,
  { cells }: BreakCommand,
): [cell: Vec3, rgb: number][] {
  return cells.map((cell) => {
    const [column, y] = [columnOfCell(cell), layerOfCell(cell)];
    return [[grid.xOf(column), y, grid.zOf(column)], palette.rgbOf(voxelIn(voxels, column, y))];
  });
}

function splintersOf(world: World, command: BreakCommand): Burst[] {
  const stride = Math.ceil(command.cells.length / SPLINTERING_VOXELS);
  return piecesOf(world, command)
    .filter((_, i) => i % stride === 0)
    .map(([cell, rgb]) => ({
      count: 6,
      position: add(cell, MIDDLE),
      positionSpread: [0.4, 0.4, 0.4],
      velocity: [0, 5, 0],
      velocitySpread: [3, 3, 3],
      seconds: 1.2,
      traits: traitsOf(rgb, 'follow', 0.3, 'grit'),
    }));
}

/**
 * Cuts a burst at the edges of a planet's face, and moves each part to the face that it is really on. A part beyond a
 * corner is on no face, and is left out. Velocities are not turned: these bursts go straight up or down.
 */
function overEdges(grid: Grid, burst: Burst, face?: number): Burst[] {
  if (!grid.globe) return [burst];
  const { side } = grid.globe;
  const { position, positionSpread } = burst;
  const from = face ?? grid.faceAt(position[0], position[2]);
  const [alongX, alongZ] = grid.cornerOf(from).map((start, i) =>
    [-1, 0, 1].flatMap((step) => {
      const [middle, spread] = [position[2 * i], positionSpread[2 * i]];
      const low = Math.max(middle - spread, start + step * side);
      const high = Math.min(middle + spread, start + (step + 1) * side);
      return low < high ? [{ step, middle: (low + high) / 2, spread: (high - low) / 2 }] : [];
    }),
  );
  return alongX.flatMap((x) =>
    alongZ.flatMap((z): Burst[] => {
      const folded = x.step * z.step === 0 && grid.fold(from, x.middle, z.middle);
      if (!folded) return [];
      const [first, second] = folded.turns & 1 ? [z, x] : [x, z];
      const share = (x.spread * z.spread) / (positionSpread[0] * positionSpread[2]);
      return [
        {
          ...burst,
          count: Math.ceil(burst.count * share),
          position: [folded.x, position[1], folded.z],
          positionSpread: [first.spread, positionSpread[1], second.spread],
        },
      ];
    }),
  );
}

function fountainBurst(
  { at, mode, bounce, speed, lean, heading }: Fountain,
  count: number,
  seconds: number,
): Burst {
  const [tilt, turn] = [lean, heading].map((degrees) => (degrees * Math.PI) / 180);
  const velocity = scale(
    [Math.sin(tilt) * Math.sin(turn), Math.cos(tilt), -Math.sin(tilt) * Math.cos(turn)],
    speed,
  );
  // The box is as long as the jet travels until the next burst, up to a voxel, so that the jet does not come in puffs.
  const [x, y, z] = velocity.map((part) => 0.15 + Math.min(Math.abs(part * seconds) / 2, 0.35));
  return {
    count: Math.ceil(count),
    position: add(at, [0.5, 1, 0.5]),
    positionSpread: [x, y, z],
    velocity,
    velocitySpread: scale([1, 1, 1], 0.07 * speed),
    seconds: FOUNTAIN_SECONDS,
    traits: traitsOf(FOUNTAIN_COLORS[mode], mode, bounce, 'water'),
  };
}

function springBurst({ at, rate }: Source, density: number): Burst {
  return {
    count: Math.ceil(density * Math.min(rate, 4) * 0.25),
    position: add(at, MIDDLE),
    positionSpread: [0.4, 0.3, 0.4],
    velocity: [0, 5 + Math.min(Math.sqrt(rate), 6), 0],
    velocitySpread: [1.3, 1.5, 1.3],
    seconds: 2,
    traits: traitsOf(0xe4f3fb, 'slide', 0.2, 'water'),
  };
}

/** The spray that wheels throw downstream, and the water that falls from pumps' spouts. */
function machineBursts(world: World, density: number): Burst[] {
  const spray = { seconds: 1.2, traits: traitsOf(0xe4f3fb, 'slide', 0.2, 'water') };
  const bursts = fixturesOf(world.fixtures, 'wheel', 'pump').map(([id, fixture]): Burst => {
    if (fixture.kind === 'pump') {
      return {
        ...spray,
        count: Math.ceil(density * Math.min(Number(flowIn(world, id).toFixed(2)), 3) * 0.6),
        position: add(fixture.to, [0.5, SPOUT_HEIGHT - 0.2, 0.5]),
        positionSpread: [0.25, 0.2, 0.25],
        velocity: [0, -3, 0],
        velocitySpread: [0.6, 1, 0.6],
      };
    }
    const { current: [x, z] = [0, 0], depth = 0 } = wheelIn(world, id) ?? {};
    const speed = Math.hypot(x, z);
    const [east, south] = [x, z].map((part) => part / Math.max(speed, 1));
    return {
      ...spray,
      count: Math.ceil(density * Math.min(speed - 0.5, 3) * 0.4),
      position: add(footingOf(world, fixture.at), [0.5 + 2 * east, depth + 0.8, 0.5 + 2 * south]),
      positionSpread: [0.7, 0.5, 0.7],
      velocity: [2 * east, 2 + Math.min(speed, 3), 2 * south],
      velocitySpread: [1, 1.5, 1],
    };
  });
  return bursts.filter(({ count }) => count > 0);
}

function rainBurst([x, y, z]: Vec3, radius: number, height: number, count: number): Burst {
  return {
    count: Math.ceil(count),
    position: [x, y + 0.7 * height, z],
    positionSpread: [radius, 0.3 * height, radius],
    velocity: [0, -RAIN_SPEED, 0],
    velocitySpread: [0.6, 6, 0.6],
    seconds: height / RAIN_SPEED + 0.6,
    traits: RAIN_TRAITS,
  };
}

/**
 * Returns a burst for each sampled voxel, in its colour. A voxel outside the shape stays solid, and hides its
 * particles.
 */
function debrisOf({ grid, voxels, palette }: World, shape: Shape, budget: number): Burst[] {
  const whole = boundsOf(
    'line' in shape && grid.globe ? { sphere: shape.line[1], radius: shape.radius } : shape,
  );
  const bounds = grid.clip(whole);
  if (!bounds) return [];
  // A round shape reaches over the edges of a planet's face.
  const wraps = grid.globe && !('box' in shape);
  const [low, high] = wraps ? whole.map(([x, , z], end): Vec3 => [x, bounds[end][1], z]) : bounds;
  const face = grid.faceAt((low[0] + high[0]) / 2, (low[2] + high[2]) / 2);
  const size = low.map((value, axis) => high[axis] - value + 1);
  const samples = size.map((length) => Math.min(length, DEBRIS_SAMPLES));
  const spread = size.map((length, axis) => length / samples[axis] / 2);
  const count = Math.ceil(Math.min(8 * spread[0] * spread[1] * spread[2], budget / 1024, 16));
  const bursts: Burst[] = [];
  for (let i = 0; i < samples[0] * samples[1] * samples[2]; i++) {
    const nth = [
      i % samples[0],
      Math.floor(i / samples[0]) % samples[1],
      Math.floor(i / samples[0] / samples[1]),
    ];
    const [x, y, z] = low.map((value, axis) => value + (2 * nth[axis] + 1) * spread[axis]);
    const burst: Burst = {
      count,
      position: [x, y, z],
      positionSpread: [spread[0], spread[1], spread[2]],
      velocity: [0, 7, 0],
      velocitySpread: [6, 5, 6],
      seconds: 2.2,
      traits: 0,
    };
    for (const part of wraps ? overEdges(grid, burst, face) : [burst]) {
      const [cellX, cellY, cellZ] = part.position.map(Math.floor);
      const voxel = voxelAt(voxels, cellX, cellY, cellZ);
      if (voxel !== AIR)
        bursts.push({ ...part, traits: traitsOf(palette.rgbOf(voxel), 'follow', 0.3, 'grit') });
    }
  }
  return bursts;
}
