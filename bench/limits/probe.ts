/** Takes one measurement in a fresh process, and prints it as JSON: `memory SNAPSHOT` or `reopen SNAPSHOT LOG`. */
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { setCodec } from '@spillway/shared/packing';
import type { Journal, LogEntry, StoredSnapshot } from '@spillway/shared/sync/log/journal';
import { recoverTask } from '@spillway/shared/sync/log/recovery';
import { runToEnd } from '@spillway/shared/task';
import { add, flood, scene } from '@spillway/shared/testing/scenes';
import { takeImage } from '@spillway/shared/world/image';
import { hashOf } from '@spillway/shared/world/world';
import { NATIVE_CODEC } from '../../packages/server/src/native-codec';
import { estimateLiveBytes, estimateStoredBytes } from '../../packages/server/src/rooms/memory-estimate';
import { encodeRecord } from '../../packages/server/src/storage/records';
import { cpuMs } from '../timing';
import { readRecord, Room } from './room';

export interface MemoryResult {
  copies: number;
  /** The estimates of one copy, before it is opened and once it has been played, and the growth for each copy. */
  stored: number;
  live: number;
  measured: number;
}

export interface ReopenResult {
  /** The time up to the first entry of the log, and up to the end of the first step after it. */
  openingSeconds: number;
  seconds: number;
  /** The time to encode the image afterwards, with all its water changed. */
  saveSeconds: number;
  tick: number;
}

/** Copies are opened until they should take this much, so that what a process needs only once is a small part. */
const TOTAL_BYTES = 200e6;
const MAX_COPIES = 64;
const TICKS = 16;

/** Encodes what it is given, as a store does, and keeps nothing. */
const write = (content: unknown): Promise<void> => Promise.resolve(void encodeRecord(content));
const JOURNAL: Journal = { append: write, save: write, keepBeforeFlood: write };

async function play(snapshot: StoredSnapshot): Promise<Room> {
  const room = new Room(snapshot, [], JOURNAL);
  const [width, height, depth] = snapshot.image.header.charter.size;
  room.edit(add([width >> 1, height - 1, depth >> 1]));
  if (snapshot.image.header.challenge) room.edit({ tool: 'release' });
  for (let i = 0; i < TICKS; i++) await room.tick();
  // This player never asks for the tiles of its snapshot, which would otherwise be held for it.
  room.leave();
  await room.authority.save();
  return room;
}

async function residentBytes(): Promise<number> {
  setFlagsFromString('--expose-gc');
  for (let i = 0; i < 2; i++) {
    (runInNewContext('gc') as () => void)();
    // Other threads free the buffers.
    await sleep(100);
  }
  return process.memoryUsage.rss();
}

async function measureMemory(file: string): Promise<MemoryResult> {
  // A server that has had a world open has compiled its code, and has grown its young heap.
  const pond = takeImage(scene([64, 32, 64], flood([0, 0, 0], [31, 7, 63])));
  for (let i = 0; i < 8; i++) await play({ seq: 0, image: pond, counters: [] });
  const before = await residentBytes();
  const stored = estimateStoredBytes(readRecord(file));
  const copies = Math.min(MAX_COPIES, Math.ceil(TOTAL_BYTES / stored));
  const rooms: Room[] = [];
  while (rooms.length < copies) rooms.push(await play(readRecord(file)));
  const measured = ((await residentBytes()) - before) / copies;
  return { copies, stored, live: estimateLiveBytes(rooms[0].authority), measured };
}

/** Counts from the stored bytes to the end of the first step and hash, with the collector's and the compiler's threads. */
function measureReopening(snapshotFile: string, logFile: string): ReopenResult {
  const startMs = cpuMs();
  const copy = { snapshot: readRecord<StoredSnapshot>(snapshotFile), log: readRecord<LogEntry[]>(logFile) };
  let openingSeconds = NaN;
  // The replay asks for the entries once the snapshot is open.
  const entries = copy.log.entries();
  copy.log.entries = () => ((openingSeconds = (cpuMs() - startMs) / 1000), entries);
  const { timeline, floods } = runToEnd(recoverTask(copy));
  const { world } = timeline;
  const { tick } = world;
  floods.step(1);
  hashOf(world);
  const openMs = cpuMs();
  world.configure({});
  takeImage(world, timeline.encoder);
  return { openingSeconds, seconds: (openMs - startMs) / 1000, saveSeconds: (cpuMs() - openMs) / 1000, tick };
}

// A server's threads do the same.
setCodec(NATIVE_CODEC);
const [mode, snapshotFile, logFile] = process.argv.slice(2);
console.log(
  JSON.stringify(
    mode === 'memory' ? await measureMemory(snapshotFile) : measureReopening(snapshotFile, logFile),
  ),
);
