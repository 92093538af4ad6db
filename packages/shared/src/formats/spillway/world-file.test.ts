import { deflateSync, inflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { applyCommand } from '../../edits/apply';
import { hashWords, seededRandom } from '../../mix';
import { Refusal } from '../../refusal';
import { GRASS, PACKED } from '../../sand/layer';
import { generateWorld } from '../../terrain/generators/terrains';
import { randomCommand } from '../../testing/random-commands';
import { randomCaveWorld, randomPlanet, randomSandyWorld } from '../../testing/random-worlds';
import { putSand, sandAt, sandScene } from '../../testing/sand-scenes';
import {
  add,
  configure,
  remove,
  fineScene,
  flood,
  imbalance,
  oceanScene,
  place,
  pour,
  scene,
} from '../../testing/scenes';
import type { Vec3 } from '../../vector';
import { TOP_VELOCITY } from '../../water/step/constants';
import { ONE } from '../../water/units';
import { hashOf, type Simulation } from '../../world/world';
import { readWorldFile, writeWorldFile } from './world-file';

/** Returns a file's parts, inflated, following the layout in the manual. */
function partsOf(bytes: Uint8Array): Buffer[] {
  const file = Buffer.from(bytes);
  const parts: Buffer[] = [];
  for (let at = 20; at < file.length; at += 4 + file.readUInt32LE(at)) {
    parts.push(inflateSync(file.subarray(at + 4, at + 4 + file.readUInt32LE(at))));
  }
  return parts;
}

const word = (value: number) => Buffer.from(Int32Array.of(value).buffer);

/** Builds a file with a correct length and checksum, whatever is inside. */
function sealed(packedParts: Uint8Array[], version = 2): Buffer {
  const body = Buffer.concat(packedParts.flatMap((part) => [word(part.length), part]));
  return Buffer.concat([
    Buffer.from('SPILLWAY'),
    word(version),
    word(20 + body.length),
    word(hashWords(body)),
    body,
  ]);
}

const fileOf = (parts: Uint8Array[]) => sealed(parts.map((part) => deflateSync(part)));

function expectSameNowAndLater(world: Simulation): void {
  const copy = readWorldFile(writeWorldFile(world));
  const stateOf = (each: Simulation) => [
    hashOf(each),
    each.header,
    hashWords(each.startLevels),
    hashWords(each.startBeds),
  ];
  expect(stateOf(copy)).toEqual(stateOf(world));
  for (const each of [world, copy]) each.step(35);
  expect(stateOf(copy)).toEqual(stateOf(world));
}

test.each([1, 2, 3])('random world %i comes back the same, and goes on the same', (seed) => {
  const [world, random] = [randomCaveWorld(seed, [37, 40, 33]), seededRandom(seed)];
  applyCommand(world, place('launch', { kind: 'boat', at: [9, 39, 9], course: 'east' }));
  applyCommand(world, place('staff', { kind: 'gauge', at: [20, 5, 20] }));
  for (let i = 0; i < 25; i++) {
    applyCommand(world, randomCommand(random, world));
    world.step(2);
  }
  expectSameNowAndLater(world);
});

test('a generated world comes back the same, though its fixtures never went through a schema', () => {
  const world = generateWorld({ terrain: 'canal', size: [64, 48, 64] });
  expect(world.fixtures.size).toBeGreaterThan(0);
  expectSameNowAndLater(world);
});

test('a planet comes back the same while water crosses its seams, under a moon in orbit', () => {
  const world = randomPlanet(2);
  applyCommand(world, configure({ day: 90_000, axisLatitude: 61.5, moonMass: 3000, moonOrbit: 7 }));
  world.step(20);
  expectSameNowAndLater(world);
});

test('a generated planet comes back the same', () => {
  expectSameNowAndLater(generateWorld({ terrain: 'planet', planet: { side: 32 } }));
});

test.each([
  ['is cut short', word(5), /fine bed of a tile is incomplete/],
  [
    'is over the top',
    Buffer.concat(Array.from({ length: 256 }, () => word(16 * 4096 + 1))),
    /higher than the world/,
  ],
  ['is negative', Buffer.alloc(1024, 255), /higher than the world/],
])('a file whose fine bed %s is refused', (_, bed, cause) => {
  const parts = partsOf(writeWorldFile(fineScene([16, 16, 16], () => 2.5)));
  expect(parts.at(-1)!.readInt32LE(0)).toBe(2.5 * 4096);
  expect(() => readWorldFile(fileOf(parts.with(-1, bed)))).toThrow(cause);
});

test('sand comes back with its binding and its ledger, under a roof too, and goes on the same', () => {
  const world = sandScene([40, 16, 20], {
    ground: () => 1.25,
    sand: (x) => (x > 3 && x < 30 ? 3 - x / 12 : 0),
    water: (x) => (x < 4 ? 7 : 0),
  });
  applyCommand(world, add([33, 6, 4], [36, 6, 8]));
  putSand(world, [34, 2, 5], 2, PACKED);
  putSand(world, [34, 7, 5], 0.5, GRASS);
  applyCommand(world, configure({ edges: 'drain' }));
  world.step(30);
  expect(world.sandLedger.taken).toBeGreaterThan(0);
  expectSameNowAndLater(world);
});

test('a random sandy world comes back the same after random edits, and with its sand pushed over its top', () => {
  const [world, random] = [randomSandyWorld(1, [37, 24, 33]), seededRandom(1)];
  for (let i = 0; i < 15; i++) {
    applyCommand(world, randomCommand(random, world));
    world.step(2);
  }
  expectSameNowAndLater(world);
  applyCommand(world, add([0, 0, 0], [36, 23, 32]));
  expect(world.water.sandVolume()).toBeGreaterThan(0);
  expectSameNowAndLater(world);
});

describe('a file with sand', () => {
  // The parts are the header, the chunk, the water, the sand and the start bed.
  const parts = partsOf(writeWorldFile(sandScene([16, 16, 16], { sand: () => 1.5 })));
  const withFirstWord = (index: number, value: number) =>
    Buffer.concat([word(value), parts[index].subarray(4)]);

  test('has a word of sand for each basin, and a start bed', () => {
    expect(parts.slice(3)).toEqual([Buffer.concat(Array(256).fill(word(1.5 * ONE))), Buffer.alloc(1024)]);
  });

  test.each([
    ['sand that is cut short', 3, word(5), /sand of a tile does not fit/],
    ['an unknown binding', 3, withFirstWord(3, (3 << 26) + 1.5 * ONE), /binding/],
    ['a negative word', 3, withFirstWord(3, -1), /binding/],
    ['a binding of no sand', 3, withFirstWord(3, 1 << 26), /binding/],
    ['sand past any top', 3, withFirstWord(3, 512 * ONE), /more sand than it can hold/],
    ['a grain too many', 3, withFirstWord(3, 1.5 * ONE + 1), /ledger does not account for its sand/],
    ['a start bed that is cut short', 4, word(0), /start bed of a tile is incomplete/],
    ['a start bed under the world', 4, withFirstWord(4, 2 * ONE), /start bed is out of range/],
    ['a start bed over its start level', 4, withFirstWord(4, -1), /start bed is out of range/],
  ])('is refused with %s', (_, index, part, cause) => {
    expect(() => readWorldFile(fileOf(parts.with(index, part)))).toThrow(cause);
  });
});

test('a world opens after sand has filled a sealed cave that was full of water', () => {
  const world = sandScene([16, 256, 16], {});
  applyCommand(world, add([0, 250, 0], [15, 250, 15]));
  applyCommand(world, flood([0, 0, 0], [15, 249, 15]));
  for (let i = 0; i < 4; i++) applyCommand(world, { tool: 'sand', at: [8, 0, 8], radius: 0, amount: 64 });
  expectSameNowAndLater(world);
});

test('a world opens after sand from many ledges has overfilled a shaft', () => {
  const world = sandScene([16, 16, 16], { ground: () => 12 });
  applyCommand(world, remove([8, 1, 8], [8, 9, 8]));
  for (const y of [3, 5, 7, 9]) {
    for (const ledge of [
      [7, y, 8],
      [9, y, 8],
      [8, y, 7],
      [8, y, 9],
    ] satisfies Vec3[]) {
      applyCommand(world, remove(ledge));
      putSand(world, ledge, 1);
    }
  }
  world.step(8);
  expect(sandAt(world, 8, 8)[1]).toBeGreaterThan(9);
  expectSameNowAndLater(world);
});

test('a world without sand stores its start bed only once its ground has been cut', () => {
  const world = sandScene([16, 16, 16], { ground: (x) => (x < 8 ? 2 : 6), water: () => 4 });
  expect(partsOf(writeWorldFile(world))).toHaveLength(3);
  applyCommand(world, remove([12, 5, 3]));
  expect(partsOf(writeWorldFile(world))).toHaveLength(4);
  expectSameNowAndLater(world);
});

describe('the file of a planet is refused', () => {
  const [header, ...tiles] = partsOf(writeWorldFile(oceanScene(4)));

  test.each<[string, unknown, RegExp]>([
    ['charter.size', [96, 32, 96], /three sides wide/],
    ['charter.size', [1632, 32, 1088], /up to 512/],
    ['charter.faces.0.joins.0.face', 3, /those of a cube/],
    ['charter.scale', null, /scale/],
    ['charter.scale.metresPerLayer', 0, /metresPerLayer/],
    ['charter.planet.radius', 0, /radius/],
    ['charter.planet.seaLevel', 200, /under its top/],
    ['charter.planet.day', 60, /cannot spin so fast/],
    ['settings.moonMass', 100_000, /sea would rise/],
    ['settings.slope', [100, 0], /no tilt/],
  ])('with %s set to %j', (path, value, cause) => {
    const [changed, keys] = [JSON.parse(String(header)), path.split('.')];
    keys.slice(0, -1).reduce((part, key) => part[key], changed)[keys.at(-1)!] = value;
    expect(() => readWorldFile(fileOf([Buffer.from(JSON.stringify(changed)), ...tiles]))).toThrow(cause);
  });
});

test('nothing that is added to a header reaches the file', () => {
  const world = scene([16, 16, 16]);
  Object.defineProperty(world, 'header', { value: { ...world.header, key: 'secret' } });
  expect(Object.keys(JSON.parse(String(partsOf(writeWorldFile(world))[0]))).join(' ')).toBe(
    'charter palette settings ledger tick storm fixtures fleet logbooks wheels pumps valves',
  );
});

describe('a damaged file', () => {
  // One tile of one chunk, with one roofed basin.
  const good = writeWorldFile(
    scene(
      [16, 16, 16],
      add([5, 2, 5]),
      pour([0, 0, 0], [7, 3, 7]),
      place('b', { kind: 'boat', at: [2, 4, 2] }),
      place('g', { kind: 'gauge', at: [1, 1, 1] }),
    ),
  );
  const parts = partsOf(good);
  const [HEADER, CHUNK, WATER] = [0, 1, 2];
  const [SKY_WATER, CAVE_WATER, TIMER, FLOW] = [256, 512, 513, 514];

  function withHeader(path: string, value: unknown, rest: Uint8Array[] = parts.slice(1)): Buffer {
    const header = JSON.parse(String(parts[HEADER]));
    const keys = path.split('.');
    keys.slice(0, -1).reduce((object, key) => object[key], header)[keys.at(-1)!] = value;
    return fileOf([Buffer.from(JSON.stringify(header)), ...rest]);
  }
  const withPart = (index: number, part: Uint8Array) => fileOf((parts as Uint8Array[]).with(index, part));
  const withWord = (index: number, value: number) =>
    withPart(WATER, Buffer.from(parts[WATER]).fill(word(value), 4 * index, 4 * index + 4));
  const many = (count: number, fixture: object) =>
    Array.from({ length: count }, (_, i) => [`f${i}`, fixture]);
  const shelves = new Uint8Array(32 ** 3).map((_, i) => i % 2);

  test('is told from a whole one that another program has packed', () => {
    expect(hashOf(readWorldFile(fileOf(parts)))).toBe(hashOf(readWorldFile(good)));
  });

  test.each([
    ['another format', Buffer.from('VOX '), /not a \.spillway file/],
    ['a later version', sealed([], 3), /version 3.*Upgrade/],
    ['cut short', good.subarray(0, -1), /cut short/],
    ['cut in its first bytes', good.subarray(0, 10), /cut short/],
    ['a flipped bit', good.with(100, good[100] ^ 1), /checksum/],
    ['a part too few', fileOf(parts.slice(0, -1)), /ends before/],
    ['a part too many', fileOf([...parts, parts[CHUNK]]), /goes on after/],
    ['a part that is not zlib', sealed([Buffer.from('plain text')]), /cannot be unpacked/],
    ['a header that is not JSON', withPart(HEADER, Buffer.from('{')), /not JSON/],
    ['a header that swells', withPart(HEADER, Buffer.alloc(5e6)), /over 4,194,304 bytes/],
    ['a chunk that swells', withPart(CHUNK, Buffer.alloc(1e6)), /over 32,768 bytes/],
    ['half a chunk', withPart(CHUNK, Buffer.alloc(99)), /incomplete/],
    ['a giant size', withHeader('charter.size', [1e6, 16, 16]), /16 to 1024 voxels wide/],
    ['a size that it does not fill', withHeader('charter.size', [1024, 256, 1024]), /ends before/],
    ['joined faces', withHeader('charter.faces.0.joins.0', { face: 3, turned: true }), /flat worlds/],
    ['a ninth kind of ground', withHeader('palette.0', 8 << 26), /palette\.0/],
    ['a voxel with no colour', withHeader('palette', []), /colour 1, and the palette has 0/],
    ['a voxel over the top', withPart(CHUNK, parts[CHUNK].with(16, 1)), /voxel outside/],
    ['a voxel beyond the side', withPart(CHUNK, parts[CHUNK].with(16 * 32, 1)), /voxel outside/],
    ['a solid chunk in a smaller world', withPart(CHUNK, Uint8Array.of(1)), /voxel outside/],
    ['too many caves', withHeader('charter.size', [128, 256, 32], new Array(36).fill(shelves)), /500,000/],
    ['a wild setting', withHeader('settings.fluidity', 1e6), /settings\.fluidity/],
    ['a spin with no planet', withHeader('settings.day', 9000), /flat world has no spin/],
    ['a false ledger', withHeader('ledger.taken', 1), /ledger does not account/],
    ['half a tick', withHeader('tick', 0.5), /tick/],
    ['an endless storm', withHeader('storm', { start: 0, end: 1e9, rain: 1 }), /storm/],
    ['a fixture outside', withHeader('fixtures.1.1.at', [99, 0, 0]), /gauge is outside/],
    ['a fixture past its range', withHeader('fixtures.1.1.reach', 1e9), /reach/],
    ['one id twice', withHeader('fixtures.1.0', 'b'), /already a boat/],
    ['too many springs', withHeader('fixtures', many(129, { kind: 'spring', at: [0, 0, 0] })), /at most 128/],
    ['a boat with no state', withHeader('fleet', []), /each boat/],
    ['a state with no gauge', withHeader('logbooks.0.0', 'b'), /each gauge/],
    ['a boat outside', withHeader('fleet.0.1.position', [16, 0, 0]), /"b" is outside/],
    ['a boat too fast', withHeader('fleet.0.1.velocity', [9, 0, 0]), /velocity/],
    ['a boat with no bow', withHeader('fleet.0.1.bow', [0, 0]), /unit vector/],
    ['too little water', withPart(WATER, parts[WATER].subarray(4)), /does not fit/],
    ['a wild start level', withWord(0, -1), /start level/],
    ['negative water', withWord(SKY_WATER, -1), /water of a basin/],
    ['a tower of water', withWord(SKY_WATER, 5000 * ONE), /water of a basin/],
    ['a cave about to burst', withWord(CAVE_WATER, 300 * ONE), /pressure/],
    ['a wild timer', withWord(TIMER, 256), /timer/],
    ['a wild flow', withWord(FLOW, TOP_VELOCITY + 1), /flow/],
    ['a wild flow in version 1', withWord(FLOW, 2 ** 30 + 1).fill(1, 8, 9), /flow/],
  ])('is refused by its cause: %s', (_, bytes, cause) => {
    expect(() => readWorldFile(bytes)).toThrow(Refusal);
    expect(() => readWorldFile(bytes)).toThrow(cause);
  });

  test('gives no other error, whichever byte under a true checksum is wrong', () => {
    const [random, packed] = [seededRandom(1), parts.map((part) => deflateSync(part))];
    const errors = Array.from({ length: 200 }, (_, i) => {
      const part = packed[i % 3];
      try {
        readWorldFile(
          sealed((packed as Uint8Array[]).with(i % 3, part.with(random() * part.length, random() * 256))),
        );
        return [];
      } catch (error) {
        return [(error as Error).name];
      }
    });
    expect(new Set(errors.flat())).toEqual(new Set(['Refusal']));
  });

  test('at the very ends of the ranges still keeps its water exactly', () => {
    const random = seededRandom(2);
    const words = new Int32Array(parts[WATER].length / 4).map((_, i) => {
      if (i >= FLOW) return random() < 0.5 ? TOP_VELOCITY : -TOP_VELOCITY;
      return i >= SKY_WATER && i < CAVE_WATER && random() < 0.5 ? 4090 * ONE : 0;
    });
    const start = words.subarray(SKY_WATER, TIMER).reduce((sum, amount) => sum + amount, 0);
    const world = readWorldFile(
      withHeader('ledger', { start, added: 0, taken: 0 }, [parts[CHUNK], Buffer.from(words.buffer)]),
    );
    world.step(300);
    expect(imbalance(world)).toBe(0);
    expect(Math.min(...world.water.state.subarray(0, 1024))).toBe(0);
    expect(world.states.of('boat').get('b')!.position.every(Number.isFinite)).toBe(true);
  });
});
