/** Players who edit without a break, and remember what was acknowledged. */
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished } from 'vitest';
import type { Cell, Edit, Player, WorldReader } from '../../packages/server/src/api/types';
import { testPlayer, until } from '../../packages/server/src/testing/fixtures';

const PAUSE_MS = 100;
const COLOR = '#ff0000';

export const POUR: Edit = { tool: 'pour', shape: { sphere: [30, 31, 30], radius: 0 } };

export function brick(cell: Cell): Edit {
  return { tool: 'add', shape: { box: [cell, cell] }, color: COLOR };
}

export class Crowd {
  /** A lost brick leaves its cell empty, and a pour that is applied twice shows in the ledger. */
  private readonly bricks: Cell[] = [];
  private pours = 0;
  /** When each player sent its latest acknowledged edit. */
  private readonly sentMs: number[];
  private readonly failures: unknown[] = [];
  private readonly working: Promise<unknown>;
  private stopped = false;

  private constructor(readonly players: Player[]) {
    this.sentMs = players.map(() => -Infinity);
    this.working = Promise.all(
      players.map((_, index) => this.work(index).catch((error: unknown) => this.failures.push(error))),
    );
    onTestFinished(() => void (this.stopped = true));
  }

  /** Joins a player for each share link, all at once. */
  static async join(links: string[]): Promise<Crowd> {
    const crowd = new Crowd(
      await Promise.all(links.map((link, index) => testPlayer(link, `player ${index}`))),
    );
    await crowd.secondsUntilAllEdit();
    return crowd;
  }

  /** Waits until each player has had an edit acknowledged that it made after this call. */
  async secondsUntilAllEdit(): Promise<number> {
    const startMs = performance.now();
    await until(() => this.failures.length > 0 || this.sentMs.every((sentMs) => sentMs > startMs));
    expect(this.failures).toEqual([]);
    return (performance.now() - startMs) / 1000;
  }

  /** Stops the players, and expects each acknowledged edit exactly once in every replica and in the stored world. */
  async expectNothingLost(stored: () => Promise<WorldReader>): Promise<void> {
    this.stopped = true;
    await this.working;
    expect(this.failures).toEqual([]);
    // Whoever sees its own next edit has seen all before it.
    await Promise.all(this.players.map((player) => player.edit(brick([31, 31, 0]))));
    for (const world of [await stored(), ...this.players.map((player) => player.world)]) {
      expect(this.bricks.filter((cell) => world.voxel(...cell) !== COLOR)).toEqual([]);
      expect(world.ledger).toEqual({ start: 0, added: this.pours, taken: 0 });
      expect(world.waterVolume()).toBe(this.pours);
    }
  }

  private async work(index: number): Promise<void> {
    const player = this.players[index];
    for (let count = 0; !this.stopped; count++) {
      const sentMs = performance.now();
      const cell: Cell = [index, count >> 5, count & 31];
      await Promise.all([player.edit(brick(cell)), player.edit(POUR)]);
      this.bricks.push(cell);
      this.pours++;
      this.sentMs[index] = sentMs;
      await sleep(PAUSE_MS);
    }
  }
}
