import { perform } from '@spillway/shared/edits/apply';
import { parseCommand } from '@spillway/shared/edits/command-schema';
import type { Author } from '@spillway/shared/edits/history';
import { generateWorld } from '@spillway/shared/terrain/terrains';
import type { Simulation } from '@spillway/shared/world/world';
import {
  adjustCommand,
  configureCommand,
  dismantleCommand,
  placeCommand,
  stepCount,
  stormCommand,
} from './commands';
import { worldFromFile } from './import';
import { Reader } from './reader';
import type {
  Edit,
  FixtureChanges,
  ImportOptions,
  NewFixture,
  Settings,
  Storm,
  World,
  WorldOptions,
} from './types';

/** Not the author of what the generator did, so that is out of an undo's reach. */
const SCRIPT: Author = { player: 'script' };

class OfflineWorld extends Reader implements World {
  readonly #world: Simulation;

  constructor(world: Simulation) {
    super(() => world);
    this.#world = world;
  }

  edit(edit: Edit): void {
    const command = parseCommand(edit);
    if (command.tool === 'step') this.step(command.count);
    else perform(this.#world, command, SCRIPT);
  }

  undo(): void {
    perform(this.#world, { tool: 'undo' }, SCRIPT);
  }

  redo(): void {
    perform(this.#world, { tool: 'redo' }, SCRIPT);
  }

  configure(settings: Partial<Settings>): void {
    perform(this.#world, configureCommand(settings));
  }

  place(fixture: NewFixture): string {
    let number = 1;
    while (this.#world.fixtures.has(`#${number}`)) number++;
    const command = placeCommand(fixture, `#${number}`);
    perform(this.#world, command);
    return command.id;
  }

  adjust(id: string, changes: FixtureChanges): void {
    perform(this.#world, adjustCommand(id, changes));
  }

  dismantle(id: string): void {
    perform(this.#world, dismantleCommand(id));
  }

  storm(storm: Storm): void {
    perform(this.#world, stormCommand(storm));
  }

  dry(): void {
    perform(this.#world, { tool: 'dry' });
  }

  step(count = 1): void {
    this.#world.step(stepCount(count));
  }
}

export function createWorld(options?: WorldOptions): World {
  return new OfflineWorld(generateWorld(options));
}

export async function importWorld(file: Uint8Array, options?: ImportOptions): Promise<World> {
  return new OfflineWorld(await worldFromFile(file, options));
}
