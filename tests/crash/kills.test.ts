import { cpSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { seededRandom } from '@spillway/shared/mix';
import type { Checkpoint } from '@spillway/shared/routes';
import { recover } from '@spillway/shared/sync/log/recovery';
import { expect, test } from 'vitest';
import { Reader } from '../../packages/server/src/api/reader';
import type { Player, WorldReader } from '../../packages/server/src/api/types';
import { withStore } from '../../packages/server/src/cli/with-store';
import { type Run, spillwayWith } from '../../packages/server/src/testing/command-line';
import { temporaryFolder, testPlayer, until } from '../../packages/server/src/testing/fixtures';
import { request, requestJson } from '../requests';
import { freePorts } from '../services';
import { editOf, pitWorld, timesApplied } from './pits';

/** One world has pits for this many kills. The variable KILLS asks for more, in rounds with a world and a seed each. */
const KILLS = 50;
const ROUNDS = Math.ceil(Number(process.env.KILLS ?? KILLS) / KILLS);
const PLAYERS = 3;
const SEEDS = Array.from({ length: ROUNDS }, (_, round) => Number(process.env.SEED ?? 1) + round);

/** When the server is killed, in turn. tripwire.js kills it `in a save` and `before the answer`, and the test otherwise. */
const MOMENTS = ['any time', 'in a save', 'before the answer', 'at a commit', 'any time'] as const;

/** Players who edit without pause, and a record of which edits were acknowledged. */
class Editors {
  sent = 0;
  readonly acknowledged = new Set<number>();
  readonly failures: unknown[] = [];
  private isStopping = false;
  private readonly working: Promise<unknown>[];

  constructor(players: Player[]) {
    this.working = players.map((player) => this.work(player).catch((error) => this.failures.push(error)));
  }

  async stop(): Promise<void> {
    this.isStopping = true;
    await Promise.all(this.working);
  }

  /** Returns the edits that were stored but not acknowledged. Their players will send them again. */
  audit(world: WorldReader): number[] {
    const wrong: string[] = [];
    const unanswered: number[] = [];
    for (let number = 0; number < this.sent; number++) {
      const [times, isAcknowledged] = [timesApplied(world, number), this.acknowledged.has(number)];
      if (times !== 1 && (isAcknowledged || times !== 0)) wrong.push(`edit ${number} applied ${times} times`);
      if (times === 1 && !isAcknowledged) unanswered.push(number);
    }
    const { start, added, taken } = world.ledger;
    expect({ wrong, failures: this.failures, volume: world.waterVolume() }).toEqual({
      wrong: [],
      failures: [],
      volume: start + added - taken,
    });
    return unanswered;
  }

  private async work(player: Player): Promise<void> {
    while (!this.isStopping) {
      const pair = [this.sent++, this.sent++];
      await Promise.all(pair.map((n) => player.edit(editOf(n)).then(() => this.acknowledged.add(n))));
    }
  }
}

/** Reads a world from a copy of the folder, so that the next server still has to recover from the kill. */
async function storedWorld(data: string, id: string): Promise<WorldReader> {
  const copy = temporaryFolder();
  cpSync(data, copy, { recursive: true });
  const { world } = recover(await withStore({ data: copy }, (store) => store.copyOf(id))).timeline;
  rmSync(copy, { recursive: true });
  return new Reader(() => world);
}

test.each(SEEDS)(`acknowledged edits outlive ${KILLS} kills, once each (SEED=%i)`, async (seed) => {
  const random = seededRandom(seed);
  const upTo = (max: number) => 1 + Math.floor(random() * max);
  const data = temporaryFolder();
  const [port] = await freePorts(1);
  const { id, links } = await withStore({ data }, (store) => store.add(pitWorld()));
  const origin = `http://127.0.0.1:${port}`;
  const join = () => testPlayer(`${origin}/#${links.edit}`);

  async function start(tripwire = ''): Promise<Run> {
    const NODE_OPTIONS = `${process.env.NODE_OPTIONS} --import ${new URL('tripwire.js', import.meta.url).href}`;
    const run = spillwayWith({ NODE_OPTIONS, TRIPWIRE: tripwire }, '--port', `${port}`, '--data', data);
    await until(() => run.output.stdout.includes('Ctrl+C') || run.child.exitCode !== null);
    expect(run.child.exitCode, run.output.stderr).toBeNull();
    return run;
  }

  /** Asking for a checkpoint makes the room save. The kill may well cut the request off. */
  async function causeSave(): Promise<void> {
    const owner = `${origin}/#${links.owner}`;
    await requestJson<Checkpoint>(owner, 'POST', '/world/checkpoints', { name: 'Now' })
      .then((checkpoint) => request(owner, 'DELETE', `/world/checkpoints/${checkpoint.id}`))
      .catch(() => undefined);
  }

  let editors: Editors | undefined;
  const players: Player[] = [];
  const counts = { inSaves: 0, inCommits: 0, saves: 0 };
  const unanswered = new Set<number>();
  for (let kill = 0; kill < KILLS; kill++) {
    const moment = MOMENTS[kill % MOMENTS.length];
    const [edits, delayMs, savesFirst] = [upTo(40), upTo(60), random() < 0.7];
    const { child, finished } = await start(
      moment === 'in a save' ? `save ${upTo(6)}` : moment === 'before the answer' ? `append ${upTo(10)}` : '',
    );
    while (players.length < PLAYERS) players.push(await join());
    const { acknowledged, failures } = (editors ??= new Editors(players));

    if (moment !== 'before the answer') {
      const moreEdits = (count: number, goal = acknowledged.size + count) =>
        until(() => acknowledged.size >= goal || failures.length > 0 || child.signalCode);
      // Some kills must find a compacted log with edits after it. Only an open room saves.
      if (savesFirst && moment !== 'in a save') await moreEdits(1).then(causeSave);
      await moreEdits(edits);
      if (moment === 'at a commit') {
        child.stdout!.on('data', (text: string) => text.includes('<committing>') && child.kill('SIGKILL'));
      }
      if (moment !== 'any time' || kill % 2 === 0) void causeSave();
      if (moment === 'any time') await sleep(delayMs).then(() => child.kill('SIGKILL'));
    }
    await until(() => child.signalCode === 'SIGKILL');
    const marks: string[] = (await finished).stdout.match(/^<\w+>$/gm) ?? [];
    counts.saves += marks.filter((mark) => mark === '<saved>').length;
    if (marks.length > 0 && marks.at(-1) !== '<saved>') counts.inSaves++;
    if (marks.at(-1) === '<committing>') counts.inCommits++;
    for (const number of editors.audit(await storedWorld(data, id))) unanswered.add(number);
  }

  await start();
  await editors!.stop();
  const { world } = await join();
  editors!.audit(world);
  const pours = [...unanswered].filter((number) => editOf(number).tool === 'pour').length;
  console.log(
    `${KILLS} kills, ${counts.inSaves} in a save (${counts.inCommits} in its commit), with ${counts.saves} saves finished. ` +
      `${editors!.sent} edits, of which ${unanswered.size} (${pours} pours) were stored but unanswered at a kill.`,
  );
  expect(editors!.acknowledged.size).toBe(editors!.sent);
  expect(world.ledger.taken).toBeGreaterThan(0);
  expect(counts.inSaves).toBeGreaterThanOrEqual(10);
  expect(counts.saves).toBeGreaterThanOrEqual(10);
  expect(pours).toBeGreaterThan(0);
});
