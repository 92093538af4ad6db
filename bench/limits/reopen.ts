/**
 * Times the reopening of a world after a kill at the worst moment. The world is played on a disk on which no save ever
 * ends, so that its log grows as long as the server lets it.
 */
import { writeFileSync } from 'node:fs';
import type { Command } from '@spillway/shared/edits/command';
import { LIMITS } from '@spillway/shared/limits';
import { seededRandom } from '@spillway/shared/mix';
import type { LogEntry, StoredSnapshot } from '@spillway/shared/sync/log/journal';
import { replayBudgetOf } from '@spillway/shared/sync/log/work';
import { add, configure, remove, STONE } from '@spillway/shared/testing/scenes';
import type { Vec3 } from '@spillway/shared/vector';
import { encodeRecord } from '../../packages/server/src/storage/records';
import { Program } from '../processes';
import { addRow, figure, printTable } from '../report';
import type { ReopenResult } from './probe';
import { readRecord, Room } from './room';
import { snapshotFileOf, type WorldName } from './worlds';

/** Gives the edits that are sent whenever none is waiting. */
type Play = (size: Vec3, turn: number) => Command[];

interface Log {
  play: Play;
  budgets?: number;
}

const random = seededRandom(1);

function dab([width, height, depth]: Vec3): Command {
  const centre = [width, height / 2, depth].map((side) => Math.floor(side * random())) as unknown as Vec3;
  return { tool: 'add', shape: { sphere: centre, radius: 4 }, color: STONE };
}

const PAUSE = configure({ speed: 0 });

const stepOn: Play = (size, turn) => [turn === 0 ? configure({ speed: 8 }) : add([1, size[1] - 1, 1])];

/** How each log is made. One with `budgets` ends once its work is that many of them, and any other once an edit has to wait. */
const LOGS = {
  'The most steps that are replayed': { play: stepOn, budgets: 1 },
  'Three times as many': { play: stepOn, budgets: 3 },
  Dabs: { play: (size, turn) => (turn === 0 ? [PAUSE] : Array.from({ length: 16 }, () => dab(size))) },
  'A box as large as the world': {
    play: ([width, height, depth], turn) => [
      turn === 0 ? PAUSE : remove([0, 8, 0], [width - 1, height - 9, depth - 1]),
    ],
  },
  Release: { play: (_, turn) => [{ tool: turn % 2 ? 'retry' : 'release' }] },
} satisfies Record<string, Log>;

const SCENES: [WorldName, keyof typeof LOGS][] = [
  ['The valley in rain', 'The most steps that are replayed'],
  ['The valley in rain', 'Dabs'],
  ['All sand in rain, 512²', 'The most steps that are replayed'],
  ['All sand in rain, 512²', 'Three times as many'],
  ['30 floors, 130²', 'Dabs'],
  ['The largest challenge', 'Release'],
  ['The largest valley in rain', 'Dabs'],
  ['The largest valley in rain', 'A box as large as the world'],
  ['The largest, with everything', 'Dabs'],
  ['The largest, all noise', 'Dabs'],
];

async function longestLog(snapshot: StoredSnapshot, { play, budgets = Infinity }: Log): Promise<LogEntry[]> {
  const log: LogEntry[] = [];
  const never = (): Promise<void> => new Promise(() => undefined);
  const append = (entry: LogEntry): Promise<void> => Promise.resolve(void log.push(entry));
  const room = new Room(snapshot, [], { append, save: never, keepBeforeFlood: never });
  const { world, replayLimiter } = room.authority;
  const maxWork = budgets * replayBudgetOf(world);
  for (let turn = 0; !replayLimiter.hasWaitingEdit && replayLimiter.meter.all <= maxWork;) {
    if (!room.hasWaitingEdits) for (const command of play(world.grid.size, turn++)) room.edit(command);
    await room.tick();
  }
  return log;
}

export async function benchReopen(): Promise<void> {
  const rows = [
    ['World', 'Log', 'Edits and slices', 'Steps', 'Steps replayed', 'Opening, s', 'In all, s', 'A save, s'],
  ];
  for (const [name, logName] of SCENES) {
    const file = snapshotFileOf(name);
    const snapshot = readRecord<StoredSnapshot>(file);
    const startTick = snapshot.image.header.tick;
    const log = await longestLog(snapshot, LOGS[logName]);
    const { openingSeconds, seconds, saveSeconds, tick } = await reopen(file, log);
    const edits = log.reduce((sum, { edits, resumed = [] }) => sum + edits.length + resumed.length, 0);
    addRow(rows, [
      name,
      logName,
      ...[edits, (log.at(-1)?.tick ?? startTick) - startTick, tick - startTick].map(String),
      figure(openingSeconds),
      `${figure(seconds)}${seconds > LIMITS.reopenSeconds ? ': missed' : ''}`,
      figure(saveSeconds),
    ]);
  }
  printTable('Reopening after a kill, in CPU time', rows);
}

async function reopen(snapshotFile: string, log: LogEntry[]): Promise<ReopenResult> {
  const logFile = `${snapshotFile}.log`;
  writeFileSync(logFile, encodeRecord(log));
  const probe = new Program('limits-probe.mjs', ['reopen', snapshotFile, logFile]);
  return JSON.parse(await probe.read(/{.*}/)) as ReopenResult;
}
