/** Holds a world to the rules of its challenge, and moves it from phase to phase. A replica is sent the results. */
import { applyCommand, type Proposal, type Referee } from '../edits/apply';
import type { Command } from '../edits/command';
import { BasinDraft } from '../edits/displacement/basin-draft';
import { History } from '../edits/history/history';
import { tilesUnder } from '../edits/shapes/footprint';
import { fixturesOf } from '../fixtures/fixture';
import { LIMITS } from '../limits';
import { formatCount, Refusal } from '../refusal';
import { runToEnd, type Task } from '../task';
import { sizeOfBox } from '../vector';
import { TICKS_PER_SECOND } from '../water/units';
import type { WorldSpec } from '../world/spec';
import { loadNewWorldTask, TileEncoder, TileSnapshot } from '../world/tiles';
import { hourAt, timeOfDayAfter } from '../world/time-of-day';
import type { Scene, Scenes, Simulation } from '../world/world';
import { isControl, whyNotAllowed } from './allowed';
import type { Challenge, ChallengeCommand, ChallengeRules, Release } from './challenge';
import { type Amounts, type Building, Pricer } from './cost';
import { SAMPLE_TICKS, type Score } from './goals/goal-spec';
import { specOfGoal } from './goals/goals';
import { layBuilding, loadScene, takeScene } from './scenes';
import { statusOf } from './status';

/** What is known of the building's cost. It follows from the world and its start, so it is never stored. */
interface Account {
  pricer: Pricer;
  tiles: Amounts[];
}

export class ChallengeReferee implements Referee {
  private account?: Account;
  private isStepping = false;

  constructor(
    private readonly world: Simulation,
    private readonly createWorld: (spec: WorldSpec, pairs: number) => Simulation,
  ) {}

  admit(command: Command): 'free' | 'priced' | 'unrecorded' {
    const { challenge } = this.world;
    if (!challenge) return 'free';
    if (this.isStepping) return 'unrecorded';
    const objection = whyNotAllowed(challenge, command);
    if (objection) throw new Refusal(objection);
    return isControl(command) ? 'free' : 'priced';
  }

  price({ tiles: touched, ...building }: Proposal): () => void {
    const { world, challenge } = this;
    const { pricer, tiles: known } = (this.account ??= this.audit(challenge.rules));
    // A gate's own voxels are not counted, so its tiles are measured again when any fixture changes.
    const gates = building.fixtures === world.fixtures ? [] : [world.fixtures, building.fixtures];
    const underGates = gates
      .flatMap((fixtures) => fixturesOf(fixtures, 'gate'))
      .flatMap(([, { box }]) => tilesUnder(world.grid, { box }));
    const tiles = [...known];
    for (const tile of new Set([...touched, ...underGates])) tiles[tile] = pricer.measureTile(building, tile);
    const spent = pricer.total(tiles, building.fixtures);
    const { budget } = challenge.rules;
    if (spent > budget && spent > challenge.spent) {
      throw new Refusal(
        `That costs ${formatCount(spent - challenge.spent)}, and only ` +
          `${formatCount(Math.max(0, budget - challenge.spent))} of the budget is left. Undo or remove something first.`,
      );
    }
    return () => {
      this.account = { pricer, tiles };
      world.challenge = { ...challenge, spent, scores: startScores(challenge.rules, world) };
    };
  }

  run(command: ChallengeCommand): void {
    const { world } = this;
    if (command.tool === 'setChallenge') return this.setRules(command.rules);
    const { phase } = this.challenge;
    if (command.tool === 'release') return this.release();
    if (command.tool === 'retry') return phase === 'building' ? undefined : this.retry();
    // The history knows nothing of what a run broke.
    if (phase !== 'building') world.history = new History();
    world.challenge = world.scenes = null;
    this.account = undefined;
  }

  /** Takes steps of a run, up to its end. In any other phase the water stands still. */
  *stepTask(count: number, stepOnce: () => Task<void>): Task<void> {
    const { world } = this;
    this.isStepping = true;
    try {
      for (let left = count; left > 0 && !world.isHeld; left--) {
        yield* stepOnce();
        const ticks = world.tick - this.challenge.startTick;
        if (ticks % SAMPLE_TICKS === 0) this.judge(ticks);
      }
    } finally {
      this.isStepping = false;
    }
  }

  private get challenge(): Challenge {
    if (!this.world.challenge) throw new Refusal('This world is not a challenge.');
    return this.world.challenge;
  }

  private setRules(rules: ChallengeRules): void {
    const { world } = this;
    const before = world.challenge;
    if (before && before.phase !== 'building')
      throw new Refusal('A challenge cannot change after Release. Press Retry first.');
    checkRulesFit(rules, world);
    const start = world.scenes?.start ?? takeScene(world);
    // A trial finds a Release that could never work.
    applyRelease(this.open(start), rules.release);
    const account = this.audit(rules, start);
    // Strokes from before the start could be undone for a refund that nobody paid for.
    if (!before) world.history = new History();
    this.account = account;
    world.scenes = { start };
    world.challenge = {
      rules,
      startTick: start.header.tick,
      phase: 'building',
      spent: account.pricer.total(account.tiles, world.fixtures),
      scores: startScores(rules, world),
      tries: 0,
      best: null,
    };
  }

  /** Works on a second world until nothing can be refused any more. */
  private release(): void {
    const { world, challenge } = this;
    const { rules, phase, tries } = challenge;
    if (phase !== 'building') throw new Refusal('The water has been released already. Press Retry first.');
    const { pricer, tiles } = (this.account ??= this.audit(rules));
    const spent = pricer.total(tiles, world.fixtures);
    if (spent > rules.budget) {
      throw new Refusal(
        `The building costs ${formatCount(spent)}, and the budget is ${formatCount(rules.budget)}. Remove some of it.`,
      );
    }
    const { start } = this.scenes;
    const trial = this.open(start);
    // Only the land that the building changes is encoded again.
    const encoder = new TileEncoder(trial);
    start.land.forEach((bytes, tile) => encoder.land.set(tile, new TileSnapshot(bytes)));
    layBuilding(trial, world);
    const built = takeScene(trial, encoder);
    applyRelease(trial, rules.release);
    this.load(takeScene(trial, encoder));
    world.scenes = { start, built };
    const scores = startScores(rules, world);
    world.challenge = { ...challenge, phase: 'running', spent, scores, tries: tries + 1 };
  }

  private retry(): void {
    const { world, challenge } = this;
    const { start, built = start } = this.scenes;
    this.load(built);
    world.scenes = { start };
    world.challenge = { ...challenge, phase: 'building', scores: startScores(challenge.rules, world) };
  }

  private judge(ticks: number): void {
    const { world, challenge } = this;
    const { rules, spent, best } = challenge;
    const scores = rules.goals.map((goal, i) =>
      specOfGoal(goal).sample(goal, challenge.scores[i], world, ticks),
    );
    world.challenge = { ...challenge, scores };
    const isSecured = rules.goals.every((goal, i) => specOfGoal(goal).isSecured?.(goal, scores[i]));
    if (ticks < rules.seconds * TICKS_PER_SECOND && !isSecured) return;
    world.challenge = statusOf(world)?.goals.every(({ isMet }) => isMet)
      ? { ...challenge, scores, phase: 'won', best: Math.min(spent, best ?? spent) }
      : { ...challenge, scores, phase: 'lost' };
  }

  private get scenes(): Scenes {
    if (!this.world.scenes) throw new Error('This challenge has lost its start.');
    return this.world.scenes;
  }

  /** Measures the whole building. */
  private audit(rules: ChallengeRules, start = this.scenes.start): Account {
    const { grid, voxels, palette, fixtures, basins, water } = this.world;
    const pricer = new Pricer(rules, this.open(start));
    const tiles = Array.from({ length: grid.tileCount }, (_, tile) => {
      // A draft keeps every column that it has read, so each tile gets its own.
      const building: Building = { voxels, palette, fixtures, basins: new BasinDraft(basins, water.sand) };
      return pricer.measureTile(building, tile);
    });
    pricer.total(tiles, fixtures);
    return { pricer, tiles };
  }

  private open(scene: Scene): Simulation {
    const opened = this.createWorld(this.world.spec, this.world.basins.pairCount);
    opened.restore({ ...scene.header, palette: [...scene.header.palette] });
    runToEnd(loadNewWorldTask(opened, scene));
    return opened;
  }

  /** The pace and the time of day are the players' own, so they outlast a change of scene. */
  private load(scene: Scene): void {
    const { settings, playSpeed, tick } = this.world;
    const timeOfDay = timeOfDayAfter(settings, { hour: hourAt(settings, tick) }, scene.header.tick);
    const header = {
      ...scene.header,
      playSpeed,
      settings: { ...scene.header.settings, ...timeOfDay, speed: settings.speed },
    };
    loadScene(this.world, { ...scene, header });
  }
}

function startScores({ goals }: ChallengeRules, world: Simulation): Score[] {
  return goals.map((goal) => specOfGoal(goal).start(goal, world));
}

/** Throws a Refusal unless a world can be played by some rules. */
function checkRulesFit({ goals }: ChallengeRules, { grid }: Simulation): void {
  const { columns, goalColumns } = LIMITS.challenge;
  if (grid.size[0] * grid.size[2] > columns)
    throw new Refusal(
      `This world is too large for a challenge, which has at most ${formatCount(columns)} columns.`,
    );
  const boxes = goals.flatMap((goal) => specOfGoal(goal).boxes(goal));
  if (!boxes.flat().every((cell) => grid.contains(...cell)))
    throw new Refusal(`A goal reaches outside the world, which is ${grid.size.join(' × ')} voxels.`);
  if (boxes.map(sizeOfBox).reduce((sum, [width, , depth]) => sum + width * depth, 0) > goalColumns)
    throw new Refusal(`The goals cover over ${formatCount(goalColumns)} columns. Mark smaller regions.`);
}

function applyRelease(world: Simulation, { settings, adjust = [], scoops = [], storm }: Release): void {
  if (settings) applyCommand(world, { tool: 'configure', settings });
  for (const [id, changes] of adjust) applyCommand(world, { tool: 'adjust', id, changes });
  for (const { at, radius, depth } of scoops)
    applyCommand(world, { tool: 'sand', at, radius, amount: -depth });
  if (storm) applyCommand(world, { tool: 'storm', ...storm });
}
