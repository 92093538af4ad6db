/** A pose's whole way: from its sender, through the server's checks and relay, to another player's jitter buffer. */
import { expect, test } from 'vitest';
import { LIMITS } from '../../limits';
import { seededRandom } from '../../mix';
import { oceanScene, scene } from '../../testing/scenes';
import { SimulatedRoom } from '../../testing/simulated-room';
import { add, distance, dot, scale, type Vec3 } from '../../vector';
import { TICKS_PER_SECOND } from '../../water/units';
import { ToServer } from '../protocol/protocol';
import { type BodyPose, directionOf, lookAlong, type Pose } from './pose';
import { PoseSender } from './pose-sender';
import { PoseTrack } from './pose-track';
import { packPose } from './records';

/** The walker's clock has nothing to do with the watcher's, and wraps round during most tests. */
const CLOCK_SKEW_MS = 60_000;
const SPEED = 4 / TICKS_PER_SECOND;

const at = (position: Vec3): BodyPose => ({ stance: 'standing', position, heading: 0, pitch: 0 });

/** A viewer who walks and an editor who watches, each with a round trip of 200 ms. */
async function pair(world = scene([128, 16, 16])) {
  const room = new SimulatedRoom(world);
  const [walker, watcher] = [await room.join('walker', 100, 'view'), await room.join('watcher', 100)];
  const sender = new PoseSender((record) => walker.replica.send([ToServer.Pose, record]));
  /** Moves the walker once a tick, and returns what the watcher sees in each. */
  const play = async (ticks: number, poseAt: (tick: number) => Pose) => {
    const seen: Pose[] = [];
    for (let tick = 0; tick < ticks; tick++) {
      sender.update(world, poseAt(tick), room.nowMs + CLOCK_SKEW_MS);
      await room.tick();
      const pose = watcher.tracks.get(0)?.at(world, room.nowMs);
      if (pose) seen.push(pose);
    }
    return seen;
  };
  return { room, walker, watcher, play };
}

/** Returns the length of each step, as a share of the walker's own. */
function pacesOf(points: Vec3[]): number[] {
  return points.slice(1).map((point, i) => distance(point, points[i]) / SPEED);
}

test('a walk looks even through 200 ms of lag with jitter, though it arrives in fits', async () => {
  const { walker, watcher, play } = await pair();
  const random = seededRandom(1);
  const arrived: Vec3[] = [];
  const seen = await play(450, (tick) => {
    for (const player of [walker, watcher]) player.delayMs = 60 + 80 * random();
    arrived.push(watcher.tracks.get(0)?.latest.position ?? [0, 0, 0]);
    return at([tick * SPEED, 1, 1]);
  });
  const paces = pacesOf(seen.slice(60).map(({ position }) => position));
  expect(Math.min(...paces)).toBeGreaterThan(0.85);
  expect(Math.max(...paces)).toBeLessThan(1.15);
  expect(Math.max(...pacesOf(arrived.slice(60)))).toBeGreaterThan(4);
  const delayMs = ((450 - seen.at(-1)!.position[0] / SPEED) * 1000) / TICKS_PER_SECOND;
  expect(delayMs).toBeLessThan(600);
});

test('a lost packet, which holds up all behind it, never makes a figure jump or go back', async () => {
  const { walker, watcher, play } = await pair();
  const random = seededRandom(2);
  const seen = await play(600, (tick) => {
    for (const player of [walker, watcher]) player.delayMs = random() < 0.03 ? 500 : 100;
    return at([tick * SPEED, 1, 1]);
  });
  const paces = seen.slice(1).map(({ position }, i) => (position[0] - seen[i].position[0]) / SPEED);
  expect(Math.min(...paces)).toBeGreaterThanOrEqual(0);
  expect(Math.max(...paces)).toBeLessThan(1.7);
  expect(paces.filter((pace) => pace < 0.5).length / paces.length).toBeLessThan(0.06);
});

test('a player who stands costs nothing, is seen by a newcomer, and sets off as promptly after a long rest', async () => {
  const { room, walker, watcher, play } = await pair();
  await play(60, (tick) => at([Math.min(tick * SPEED, 4), 1, 1]));
  await play(30, () => at([4, 1, 1]));
  expect(walker.connection!.toServer).toEqual([]);
  room.nowMs += 100_000;
  const late = await room.join('late');
  await room.tick(3);
  expect(late.tracks.get(0)?.at(room.world, room.nowMs)).toEqual(at([4, 1, 1]));

  const seen = await play(60, (tick) => at([4 + tick * SPEED, 1, 1]));
  expect(Math.max(...pacesOf(seen.map(({ position }) => position)))).toBeLessThan(1.5);
  for (const { tracks } of [watcher, late])
    expect(tracks.get(0)!.at(room.world, room.nowMs).position[0]).toBeGreaterThan(4 + 42 * SPEED);
  walker.drop();
  await room.tick(9);
  expect(watcher.tracks.size).toBe(0);
});

test('a far player who is sent every four seconds glides, and catches up without a jump on coming near', () => {
  const world = scene([16, 16, 16]);
  const msOf = (tick: number) => (1000 * tick) / TICKS_PER_SECOND;
  const sampleAt = (tick: number) => ({
    pose: at([tick * SPEED, 1, 1]),
    clockMs: msOf(tick),
    isResting: false,
    teleports: 0,
  });
  const track = new PoseTrack(sampleAt(0), 0);
  const points = Array.from({ length: 1500 }, (_, tick) => {
    if (tick > 0 && tick % (tick < 600 ? 120 : 3) === 0) track.push(sampleAt(tick), msOf(tick));
    return track.at(world, msOf(tick)).position;
  });
  expect(Math.max(...pacesOf(points))).toBeLessThan(1.41);
  expect(Math.min(...pacesOf(points.slice(360)))).toBeGreaterThan(0.69);
  expect(msOf(1499 - points[1499][0] / SPEED)).toBeLessThan(200);
});

test('a teleport is shown at once, and not as a glide', async () => {
  const { play } = await pair();
  const seen = await play(90, (tick) => at([tick < 30 ? 1 : 31, 1, 1]));
  expect(new Set(seen.map(({ position }) => position[0]))).toEqual(new Set([1, 31]));
});

test("a walk over the edge of a planet's face keeps its pace and its direction", async () => {
  const world = oceanScene(1);
  const { space, grid } = world;
  const start: Vec3 = [grid.faceSize[0] / 2, 8, 6];
  const [from, ahead] = [space.toDrawn(start), scale(space.frameAt(start)[2], -1)];
  const { play } = await pair(world);
  const seen = await play(120, (tick) => {
    const position = space.fromDrawn(add(from, scale(ahead, tick * SPEED)));
    return { ...at(position), ...lookAlong(space, position, ahead) };
  });
  expect(new Set(seen.map(({ position: [x, , z] }) => grid.faceAt(x, z))).size).toBe(2);
  expect(Math.max(...pacesOf(seen.map(({ position }) => space.toDrawn(position))))).toBeLessThan(1.7);
  for (const pose of seen) expect(dot(directionOf(space, pose.position, pose), ahead)).toBeGreaterThan(0.99);
});

test('a body that is too fast counts as teleporting, waits at that limit, and is seen where it stops', async () => {
  const { room, walker, watcher } = await pair(scene([256, 16, 16]));
  const send = (x: number) => {
    const sample = { pose: at([x, 1, 1]), clockMs: room.nowMs, isResting: false, teleports: 0 };
    walker.replica.send([ToServer.Pose, packPose(sample)]);
  };
  const sides: boolean[] = [];
  for (let tick = 0; tick < 300; tick++) {
    send(200 * (tick % 2));
    await room.tick();
    sides.push((watcher.tracks.get(0)?.latest.position[0] ?? 0) > 100);
  }
  // The limit gives a burst and ten seconds of refill. Unchecked, each of the 100 batches would change sides.
  const leaps = sides.filter((side, i) => i > 0 && side !== sides[i - 1]).length;
  expect(leaps).toBeLessThanOrEqual(2 * LIMITS.pose.teleportsPerTenSeconds);
  send(77);
  await room.until(() => watcher.tracks.get(0)?.latest.position[0] === 77, 60);
  expect(walker.refusals).toEqual([]);
});

test('an owner gathers everybody, but only so often', async () => {
  const room = new SimulatedRoom(scene([16, 16, 16]));
  const [pupil, owner] = [await room.join('pupil'), await room.join('owner', 0, 'owner')];
  for (let i = 0; i <= LIMITS.gathersPerTenSeconds; i++) owner.replica.send([ToServer.Gather]);
  await room.tick(2);
  expect(pupil.gathers).toEqual(new Array(LIMITS.gathersPerTenSeconds).fill(1));
  expect(owner.refusals).toEqual([expect.stringMatching(/Too many calls to gather; the limit is 3/)]);
});

test('the owner who gets into a full world, in the seat after its last, can be followed', async () => {
  const room = new SimulatedRoom(scene([16, 16, 16]));
  const pupil = await room.join('pupil');
  pupil.replica.send([ToServer.Follow, LIMITS.players]);
  await room.tick(3);
  expect(pupil.refusals).toEqual([]);
});
