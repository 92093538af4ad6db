/**
 * Estimates the memory of an open world from what it holds. The process's own memory use cannot stand in for this, as it
 * includes running jobs, and closed worlds until they are collected. `npm run bench "--" memory` checks the weights.
 */
import type { StoredSnapshot } from '@spillway/shared/sync/log/journal';
import { type Holdings, liveHoldings, type LiveWorld, storedHoldings } from './holdings';

/** The kernels' own memory, the room, and the tables that any world has. */
const WORLD_BYTES = 640 * 1024;
/** A column has three slots, each with seven words, and a few words of its own. */
const COLUMN_BYTES = { any: 124, sand: 20, bed: 4, planet: 20, flood: 32, challenge: 64 };
/** A roofed basin or link has two slots, and its place in the lists of the kernels. */
const PAIR_BYTES = { any: 92, sand: 16, challenge: 48 };
/** A frame's record, beside its message. */
const FRAME_BYTES = 400;
/** A save holds the encoded tiles several times over, and the allocator keeps much of that. */
const TILE_COPIES = 3;

/** The memory that a stored world will take once it is open. */
export function estimateStoredBytes(snapshot: StoredSnapshot): number {
  return bytesOf(storedHoldings(snapshot));
}

/** The memory that an open world takes now. */
export function estimateLiveBytes(world: LiveWorld): number {
  return bytesOf(liveHoldings(world));
}

function bytesOf(holdings: Holdings): number {
  const { columns, pairs, bedColumns, chunkBytes, tileBytes, historyBytes, floodBytes, sceneBytes, frames } =
    holdings;
  const { hasSand, isPlanet, isRecordingFlood } = holdings;
  // A challenge keeps its start open beside the world, to price each edit against.
  const isChallenge = sceneBytes > 0;
  const perColumn =
    COLUMN_BYTES.any +
    Number(hasSand) * COLUMN_BYTES.sand +
    Number(isPlanet) * COLUMN_BYTES.planet +
    Number(isRecordingFlood) * COLUMN_BYTES.flood +
    Number(isChallenge) * COLUMN_BYTES.challenge;
  const perPair =
    PAIR_BYTES.any + Number(hasSand) * PAIR_BYTES.sand + Number(isChallenge) * PAIR_BYTES.challenge;
  const slots = columns * perColumn + pairs * perPair + bedColumns * COLUMN_BYTES.bed;
  const voxels = chunkBytes * (isChallenge ? 2 : 1);
  const encoded = TILE_COPIES * (tileBytes + floodBytes + sceneBytes);
  return Math.round(
    WORLD_BYTES + slots + voxels + encoded + historyBytes + frames.bytes + frames.frames * FRAME_BYTES,
  );
}
