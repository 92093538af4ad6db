/** Measures how many first worlds in rain, with four players each, the built server keeps at full pace. */
import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { LIMITS } from '@spillway/shared/limits';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';
import type { SpillwayClient } from '../load/clients';
import { CAN_PIN, keepOffTheServersCore } from '../processes';
import { addRow, figure, printTable } from '../report';
import { edit, join, measure, Server } from './server';

const PLAYERS = 4;
/** This makes 64 worlds on 16 cores. */
const WORLDS_PER_CORE = 4;
const MAX_WORLDS = 128;
/** The rain of a storm, in 1/65536 voxel a tick. A storm also has its flood recorded. */
const RAIN = 40;
/** A world keeps full pace if it takes this share of its steps. A count of 5 seconds can be one step short. */
const FULL_PACE = 0.99;
const WARM_UP_SECONDS = 2;

/** Raining worlds on one server, whose number only grows. */
class Classes {
  readonly rows = [['Worlds', 'Slowest pace', 'Mean pace', 'Cores', 'Full pace']];
  private readonly clients: SpillwayClient[] = [];

  constructor(private readonly server: Server) {}

  /** Opens worlds until there are so many, and measures them all. */
  async measure(worlds: number, seconds: number): Promise<{ isFullPace: boolean; cores: number }> {
    const { server, clients } = this;
    const links = await server.addCopies(worlds - clients.length / PLAYERS);
    const owners: SpillwayClient[] = [];
    for (const link of links) {
      const players = await Promise.all(Array.from({ length: PLAYERS }, () => join(link)));
      clients.push(...players);
      owners.push(players[0]);
    }
    await Promise.all(
      owners.map((owner) => edit(owner, { tool: 'storm', rain: RAIN, ticks: LIMITS.stormTicks })),
    );
    await sleep(1000 * WARM_UP_SECONDS);

    const { stepsPerSecond, cores } = await measure(server, clients, () => sleep(1000 * seconds));
    const paces = stepsPerSecond.map((steps) => steps / TICKS_PER_SECOND);
    const [slowest, mean] = [Math.min(...paces), paces.reduce((sum, pace) => sum + pace) / paces.length];
    const isFullPace = slowest >= FULL_PACE;
    const percents = [slowest, mean].map((pace) => `${figure(100 * pace)}%`);
    addRow(this.rows, [`${worlds}`, ...percents, figure(cores), isFullPace ? 'Yes' : 'No']);
    return { isFullPace, cores };
  }
}

/** Runs four worlds for each core, for long enough that every one of them is saved. */
export async function benchClasses(): Promise<void> {
  const cores = availableParallelism();
  const rows = await Server.run(['valley'], { limitSeconds: 300 }, async (server) => {
    const classes = new Classes(server);
    await classes.measure(Math.min(MAX_WORLDS, WORLDS_PER_CORE * cores), 35);
    return classes.rows;
  });
  printTable(`First worlds in rain, with ${PLAYERS} players each, on ${cores} cores`, rows);
}

/** Holds the server to one core, and adds worlds until one of them falls behind. */
export async function benchCapacity(): Promise<void> {
  if (!CAN_PIN)
    return console.log('\nThe worlds that one core holds are measured only with two cores and taskset.');
  keepOffTheServersCore();
  await Server.run(['valley'], { onOneCore: true, limitSeconds: 300 }, async (server) => {
    const classes = new Classes(server);
    let held = 0;
    for (let worlds = 4; worlds <= MAX_WORLDS;) {
      const { isFullPace, cores } = await classes.measure(worlds, 5);
      if (!isFullPace) break;
      held = worlds;
      // Far from a full core, the next try goes most of the way to one.
      worlds = Math.max(worlds + 1, Math.floor((0.85 * worlds) / cores));
    }
    printTable(`First worlds in rain, with ${PLAYERS} players each, on one core`, classes.rows);
    console.log(`\nOne core held ${held} at full pace.`);
  });
}
