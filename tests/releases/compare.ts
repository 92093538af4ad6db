/** What must be the same between a release's record of a world and today's. Later versions may add fields. */
import { RULES_VERSION } from '@spillway/shared/water/units';
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import * as api from '../../packages/server/src/index';
import { download } from '../requests';
import { Build, type RunningServer } from './build';
import type { Expected, ExpectedWorld } from './release';
import type { WorldState } from './state';
import {
  type FileRecord,
  type StoredWorldRecord,
  visitCheckpoint,
  visitFile,
  visitStoredWorld,
} from './visit';

/** Returns the current source as a `Build`, so that these tests need no build. */
export const today = (): Build => new Build(inject('commandLine'), api);

interface StoredWorlds {
  worlds: ExpectedWorld[];
  /** Stores a fresh copy of the worlds, and returns the server's flags for that storage. */
  load(): Promise<string[]>;
  /** The ids of the checkpoints to restore. Each takes a worker thread and half a second. */
  checkpoints: string[];
}

/** Declares the tests of some worlds that a release stored in one place. */
export function testStoredWorlds(expected: Expected, { worlds, load, checkpoints }: StoredWorlds): void {
  let server: RunningServer | undefined;
  beforeAll(async () => void (server = await today().serve(await load())));
  afterAll(() => server?.stop('SIGKILL'));

  describe.each(worlds.map((world) => [world.info.name, world] as const))('the %s world', (_, then) => {
    const link = (): string => `${server?.url}/#${then.info.links.owner}`;
    let now: StoredWorldRecord;
    let exported: FileRecord;
    beforeAll(async () => {
      if (!then.hasLog) exported = await visitFile(today(), await download(link(), 'spillway'));
      now = await visitStoredWorld(today(), link());
    });

    test('keeps its name, links, rules, people and list of checkpoints', () => {
      const { info, roles, people, checkpoints } = then;
      expect(now).toMatchObject({ info, roles, people, checkpoints });
    });

    test('keeps its voxels, materials, fixtures and settings', () => {
      expectSameStructure(now.state, then.state);
      expect(now.materials).toEqual(then.materials);
    });

    if (then.hasLog) {
      test('replays its log to a balanced ledger, and keeps what its gauges had read', () => {
        expectReplayedWater(now.state, then.state, snapshotTickOf(then, expected));
      });
    } else {
      test('keeps its water, boats and gauge curves', () => expectSameWater(now, then, expected.rules));

      // A server hands its players the stored tiles as they are, so only an export shows how it read them itself.
      test('is exported whole', () => {
        expectSameStructure(exported.state, then.state);
        expectSameWater(exported, then, expected.rules);
      });
    }

    test('undoes, redoes and takes back as it did', () => {
      expect(now.history).toEqual(then.history);
    });

    for (const { id, name } of then.checkpoints.filter(({ id }) => checkpoints.includes(id))) {
      test(`restores ${name ? 'a named' : 'an automatic'} checkpoint, with its undo history`, async () => {
        const [restored, kept] = [await visitCheckpoint(today(), link(), id), then.restored[id]];
        expectSameStructure(restored.state, kept.state);
        expectSameStillWater(restored.state, kept.state);
        expect(restored.undone).toEqual(kept.undone);
      });
    }
  });
}

/** Picks the first world's first checkpoint, the second world's second, and so on, which mixes named and automatic ones. */
export function oneCheckpointEach(worlds: ExpectedWorld[]): string[] {
  return worlds.map(({ checkpoints }, i) => checkpoints[i % checkpoints.length].id);
}

export function expectSameStructure(now: WorldState, then: WorldState): void {
  const { size, planet, settings, fixtures, tick } = then;
  expect(now).toMatchObject({ size, planet, settings, fixtures, tick });
  expect(now.voxels).toEqual(then.voxels);
}

/** `rules` is the release's version. Under the same rules the water must also go on moving the same, which checks its flows. */
export function expectSameWater(now: FileRecord, then: FileRecord, rules: number): void {
  expectSameStillWater(now.state, then.state);
  if (rules === RULES_VERSION) expect(now.waterLater).toEqual(then.waterLater);
}

function expectSameStillWater(now: WorldState, then: WorldState): void {
  const { ledger, volume, boats, gauges } = then;
  expect(now).toMatchObject({ ledger, volume, boats, gauges });
  expect(now.water).toEqual(then.water);
}

/** A replay computes the water by today's rules, so only what was in the snapshot can be compared. */
function expectReplayedWater(now: WorldState, then: WorldState, snapshotTick: number): void {
  const { start, added, taken } = now.ledger;
  expect(start).toBe(then.ledger.start);
  expect(now.volume).toBeGreaterThan(0);
  expect(now.volume).toBe(start + added - taken);
  expect(Object.keys(now.boats).filter((id) => now.boats[id])).toEqual(Object.keys(then.boats));
  for (const [id, log] of Object.entries(then.gauges)) {
    const timeOf = ({ seconds }: { seconds: number }) => ({ seconds });
    expect(now.gauges[id]).toMatchObject({
      recent: log?.recent.map((reading) =>
        reading.seconds * 30 <= snapshotTick ? reading : timeOf(reading),
      ),
      storm: log?.storm.map(timeOf),
      lastStorm: log?.lastStorm.map(timeOf),
    });
  }
}

/** A log starts where the clean stop left its world. */
function snapshotTickOf({ info }: ExpectedWorld, { stopped }: Expected): number {
  return stopped.find((world) => world.info.name === info.name)!.state.tick;
}
