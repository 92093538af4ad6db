import { perform } from '@spillway/shared/edits/apply';
import { parseCommand } from '@spillway/shared/edits/command-schema';
import { generateWorld } from '@spillway/shared/terrain/terrains';
import type { Simulation } from '@spillway/shared/world/world';
import { configureCommand, stepCount } from './commands';
import { Reader } from './reader';
import type { Edit, Settings, World, WorldOptions } from './types';

class OfflineWorld extends Reader implements World {
  readonly #world: Simulation;

  constructor(world: Simulation) {
    super(() => world);
    this.#world = world;
  }

  edit(edit: Edit): void {
    const command = parseCommand(edit);
    if (command.tool === 'step') this.step(command.count);
    else perform(this.#world, command);
  }

  configure(settings: Partial<Settings>): void {
    perform(this.#world, configureCommand(settings));
  }

  step(count = 1): void {
    this.#world.step(stepCount(count));
  }
}

export function createWorld(options?: WorldOptions): World {
  return new OfflineWorld(generateWorld(options));
}
