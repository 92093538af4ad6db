import { ChallengeReferee } from '../challenges/referee';
import { Damage } from '../damage/damage';
import { applyCommand } from '../edits/apply';
import { gatesOf, isDriven, type MoveGatesCommand, planGateMoves } from '../fixtures/gate-motion';
import { Refusal } from '../refusal';
import { runToEnd, type Task } from '../task';
import type { CpuWater } from '../water/cpu-water';
import type { TileThreads } from '../water/simd/tile-threads';
import { SimdWater } from '../water/simd-water';
import type { WorldSpec } from './spec';
import { type Simulation, World } from './world';

let tileThreads: TileThreads | undefined;

/** Gives helper threads to the simulations that this thread creates from now on. They change no result. */
export function setTileThreads(threads: TileThreads | undefined): void {
  tileThreads = threads;
}

/** `pairs` is how many roofed basins and links the world is about to get. Room for them spares moving its water later. */
export function createSimulation(spec: WorldSpec, pairs = 0): Simulation {
  return new SimulatedWorld(spec, (slots) => {
    slots.reserve(slots.firstPair + 2 * (pairs + (pairs >> 4)));
    return new SimdWater(slots, tileThreads);
  });
}

/** A world that steps its own fixtures and breaks its own wood. A replica is sent the results instead. */
class SimulatedWorld extends World<CpuWater> {
  readonly referee: ChallengeReferee = new ChallengeReferee(this, createSimulation);
  private readonly damage = new Damage(this);

  override step(count: number): void {
    runToEnd(this.stepTask(count));
  }

  override stepTask(count: number): Task<void> {
    return this.challenge ? this.referee.stepTask(count, () => this.stepFreely(1)) : this.stepFreely(count);
  }

  private *stepFreely(count: number): Task<void> {
    const { states, damage } = this;
    if (count > 0) states.areMoving = false;
    const mayBreak = damage.isPossible;
    for (let left = count; left > 0; left--) {
      const drivesGates = gatesOf(this.fixtures).some(isDriven);
      if (states.isEmpty && (!(mayBreak || drivesGates) || this.isAtRest()))
        return yield* super.stepTask(left);
      yield* mayBreak ? damage.stepTask(super.stepTask(1)) : super.stepTask(1);
      states.step(this, this.fixtures);
      if (drivesGates) this.moveGates();
    }
  }

  private moveGates(): void {
    const command: MoveGatesCommand = { tool: 'moveGates', tick: this.tick, moves: planGateMoves(this) };
    if (command.moves.length === 0) return;
    try {
      const outcome = applyCommand(this, command);
      this.onGatesMoved?.(command, outcome);
    } catch (error) {
      // Gates stay as they are while the world has no room for more roofed basins, or for the sand that they lift.
      if (!(error instanceof Refusal)) throw error;
    }
  }
}
