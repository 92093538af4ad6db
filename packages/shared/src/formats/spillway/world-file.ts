/** The .spillway file: a whole world, which opens on any server. `docs/players/formats.md` lays it out. */
import { strFromU8, strToU8, unzlibSync, zlibSync } from 'fflate';
import { LIMITS } from '../../limits';
import { hashWords } from '../../mix';
import { formatCount, Refusal } from '../../refusal';
import { dischargesToVelocities, storesDischarge } from '../../water/migration';
import { Grid } from '../../world/grid';
import type { Ledger } from '../../world/ledger';
import { createSimulation } from '../../world/simulation';
import type { WorldSpec } from '../../world/spec';
import type { Simulation } from '../../world/world';
import { zlibLength } from '../inflated-length';
import { applyHeader, damagedWorld, headerText, parseHeader } from './header';
import { resumeChallenge, sceneWorlds } from './challenge';
import { readSand, readStartBed, sandBytes, startBedBytes } from './sand';
import { bedBytes, chunkBytes, type NextPart, readBed, readLand, readWater, waterBytes } from './tiles';

const MAGIC = 'SPILLWAY';
/** Version 2 adds to version 1, and has a velocity in each link where that has a discharge. */
const VERSION = 2;
/** The rules that the water of each version of the file is of. */
const RULES_OF_VERSION: Record<number, number> = { 1: 1, 2: 2 };
/** Where the 32-bit fields after the magic are, and where the parts begin. */
const [VERSION_AT, LENGTH_AT, CHECKSUM_AT, PARTS_AT] = [8, 12, 16, 20];

export function writeWorldFile(world: Simulation): Uint8Array {
  const tiles = Array.from({ length: world.grid.tileCount }, (_, tile) => tile);
  const deflate = (bytes: Uint8Array): Uint8Array => zlibSync(bytes, { level: 3 });
  const startBeds = tiles.map((tile) => startBedBytes(world, tile));
  const hasStartBed = startBeds.some((part) => part.length > 0);
  const parts = [
    deflate(strToU8(headerText(world, hasStartBed))),
    ...tiles.flatMap((tile) => world.voxels.stack(tile).map((chunk) => deflate(chunkBytes(chunk)))),
    ...tiles.map((tile) => deflate(waterBytes(world, tile))),
    ...(world.voxels.hasFineBed ? tiles.map((tile) => deflate(bedBytes(world, tile))) : []),
    ...(world.header.sandLedger ? tiles.map((tile) => deflate(sandBytes(world, tile))) : []),
    ...(hasStartBed ? startBeds.map(deflate) : []),
    ...sceneWorlds(world).map(writeWorldFile),
  ];
  const bytes = new Uint8Array(parts.reduce((length, part) => length + 4 + part.length, PARTS_AT));
  const view = new DataView(bytes.buffer);
  let at = PARTS_AT;
  for (const part of parts) {
    view.setUint32(at, part.length, true);
    bytes.set(part, at + 4);
    at += 4 + part.length;
  }
  bytes.set(strToU8(MAGIC));
  view.setUint32(VERSION_AT, VERSION, true);
  view.setUint32(LENGTH_AT, bytes.length, true);
  view.setUint32(CHECKSUM_AT, hashWords(bytes.subarray(PARTS_AT)), true);
  return bytes;
}

/** Reads a file that may come from anybody. It throws a Refusal for anything that is wrong with the file. */
export function readWorldFile(bytes: Uint8Array): Simulation {
  return readFile(bytes);
}

/** A file that is a scene of a challenge has an `outer` world, whose size it must have. */
function readFile(bytes: Uint8Array, outer?: WorldSpec): Simulation {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  checkEnvelope(bytes, view);
  let at = PARTS_AT;
  const takePart = (): Uint8Array => {
    const end = at + 4 <= bytes.length ? at + 4 + view.getUint32(at, true) : Infinity;
    if (end > bytes.length) throw damagedWorld('it ends before its world does');
    return bytes.subarray(at + 4, (at = end));
  };

  const { challenge, ...header } = parseHeader(strFromU8(inflate(takePart(), LIMITS.worldHeaderBytes)));
  if (outer && (challenge || JSON.stringify(outer) !== JSON.stringify(header.charter)))
    throw damagedWorld('the start of its challenge is another world');
  // The parts are counted first, so that a few bytes cannot ask for the memory of a large world.
  const { tileCount, layers } = new Grid(header.charter.size);
  const parts = Array.from({ length: tileCount * (layers + 1) }, takePart);
  const [beds, sands, startBeds] = [header.fineBed, header.sandLedger, header.startBed].map((isThere) =>
    Array.from({ length: isThere ? tileCount : 0 }, (): NextPart => {
      const part = takePart();
      return (maxBytes) => inflate(part, maxBytes);
    }),
  );
  const scenes = Array.from({ length: !challenge ? 0 : challenge.phase === 'building' ? 1 : 2 }, takePart);
  if (at < bytes.length) throw damagedWorld('it goes on after its world has ended');
  let used = 0;
  const nextPart = (maxBytes: number): Uint8Array => inflate(parts[used++], maxBytes);

  const world = createSimulation(header.charter);
  applyHeader(world, header);
  beds.forEach((part, tile) => readBed(world, tile, part));
  readLand(world, nextPart);
  sands.forEach((part, tile) => readSand(world, tile, part));
  const rules = RULES_OF_VERSION[view.getUint32(VERSION_AT, true)];
  for (let tile = 0; tile < tileCount; tile++) readWater(world, tile, nextPart, rules);
  if (storesDischarge(rules))
    for (let tile = 0; tile < tileCount; tile++) dischargesToVelocities(world.water, tile);
  for (let tile = 0; tile < tileCount; tile++) readStartBed(world, tile, startBeds.at(tile) ?? null);
  checkLedger(world.ledger, world.water.volume(), 'water');
  checkLedger(world.sandLedger, world.water.sandVolume(), 'sand');
  if (challenge)
    resumeChallenge(
      world,
      challenge,
      scenes.map((scene) => readFile(scene, header.charter)),
    );
  return world;
}

function checkLedger({ start, added, taken }: Ledger, volume: number, what: string): void {
  if (start + (added - taken) !== volume) throw damagedWorld(`its ledger does not account for its ${what}`);
}

function checkEnvelope(bytes: Uint8Array, view: DataView): void {
  if (strFromU8(bytes.subarray(0, MAGIC.length), true) !== MAGIC) {
    throw new Refusal('This is not a .spillway file: it does not begin with the word SPILLWAY.');
  }
  const cutShort = (length: number): Refusal =>
    new Refusal(
      `This .spillway file is cut short: it has ${formatCount(bytes.length)} bytes of ${formatCount(length)}. ` +
        'Export or download it again.',
    );
  if (bytes.length < PARTS_AT) throw cutShort(PARTS_AT);
  const [version, length, checksum] = [VERSION_AT, LENGTH_AT, CHECKSUM_AT].map((at) =>
    view.getUint32(at, true),
  );
  if (version > VERSION) {
    throw new Refusal(
      `This .spillway file has version ${version}, and this Spillway reads up to ${VERSION}. Upgrade Spillway to open it.`,
    );
  }
  if (version === 0) throw damagedWorld('it has no version');
  if (length > bytes.length) throw cutShort(length);
  if (length < bytes.length) throw damagedWorld('it is longer than it says');
  if (checksum !== hashWords(bytes.subarray(PARTS_AT)))
    throw damagedWorld('its checksum does not match its contents');
}

function inflate(part: Uint8Array, maxBytes: number): Uint8Array {
  try {
    const length = zlibLength(part, maxBytes);
    if (length <= maxBytes) return unzlibSync(part, { out: new Uint8Array(length) });
  } catch {
    throw damagedWorld('a part of it cannot be unpacked');
  }
  throw damagedWorld(
    `a part of it unpacks to over ${formatCount(maxBytes)} bytes, which is more than it can need`,
  );
}
