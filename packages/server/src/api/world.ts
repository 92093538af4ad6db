import { applyCommand } from '@spillway/shared/edits/apply';
import type { Author } from '@spillway/shared/edits/history/history';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import type { Simulation } from '@spillway/shared/world/world';
import {
  adjustCommand,
  configureCommand,
  dismantleCommand,
  editCommand,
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
  RealStorm,
  SettingsChanges,
  Storm,
  World,
  WorldOptions,
} from './types';

/** The author of a script's edits. It differs from the terrain generator's, so undo never removes generated terrain. */
const SCRIPT: Author = { player: 'script' };

class OfflineWorld extends Reader implements World {
  readonly #world: Simulation;

  constructor(world: Simulation) {
    super(() => world);
    this.#world = world;
  }

  edit(edit: Edit): void {
    const command = editCommand(edit, this.#world);
    if (command.tool === 'step') this.step(command.count);
    else applyCommand(this.#world, command, SCRIPT);
  }

  undo(): void {
    applyCommand(this.#world, { tool: 'undo' }, SCRIPT);
  }

  redo(): void {
    applyCommand(this.#world, { tool: 'redo' }, SCRIPT);
  }

  configure(settings: SettingsChanges): void {
    applyCommand(this.#world, configureCommand(settings, this.#world));
  }

  place(fixture: NewFixture): string {
    let number = 1;
    while (this.#world.fixtures.has(`#${number}`)) number++;
    const command = placeCommand(fixture, `#${number}`);
    applyCommand(this.#world, command);
    return command.id;
  }

  adjust(id: string, changes: FixtureChanges): void {
    applyCommand(this.#world, adjustCommand(id, changes));
  }

  dismantle(id: string): void {
    applyCommand(this.#world, dismantleCommand(id));
  }

  storm(storm: Storm | RealStorm): void {
    applyCommand(this.#world, stormCommand(storm, this.#world));
  }

  dry(): void {
    applyCommand(this.#world, { tool: 'dry' });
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
