import { applyCommand } from '@spillway/shared/edits/apply';
import type { Command } from '@spillway/shared/edits/command';
import type { Author } from '@spillway/shared/edits/history/history';
import { FloodHistory } from '@spillway/shared/flood/history';
import { FLOOD_LAYER_NAMES, type FloodLayerName } from '@spillway/shared/flood/layers';
import { parse } from '@spillway/shared/parse';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import type { Simulation } from '@spillway/shared/world/world';
import * as z from 'zod';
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
  readonly #floods: FloodHistory;

  constructor(world: Simulation) {
    super(() => world);
    this.#world = world;
    this.#floods = new FloodHistory(world);
  }

  edit(edit: Edit): void {
    const command = editCommand(edit, this.#world);
    if (command.tool === 'step') this.step(command.count);
    else this.#apply(command, SCRIPT);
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
    this.#apply(stormCommand(storm, this.#world));
  }

  recordFlood(): void {
    this.#apply({ tool: 'recordFlood', on: true });
  }

  floodMap(layer: FloodLayerName, flood: 'latest' | 'previous' = 'latest'): Float32Array | null {
    return this.#floods.read(
      parse(z.enum(FLOOD_LAYER_NAMES), layer, 'layer'),
      parse(z.enum(['latest', 'previous']), flood, 'flood') === 'previous',
    );
  }

  dry(): void {
    applyCommand(this.#world, { tool: 'dry' });
  }

  release(): void {
    this.#apply({ tool: 'release' });
  }

  retry(): void {
    this.#apply({ tool: 'retry' });
  }

  step(count = 1): void {
    this.#floods.step(stepCount(count));
  }

  #apply(command: Command, author?: Author): void {
    applyCommand(this.#world, command, author);
    this.#floods.noteCommand(command);
  }
}

export function createWorld(options?: WorldOptions): World {
  return new OfflineWorld(generateWorld(options));
}

export async function importWorld(file: Uint8Array, options?: ImportOptions): Promise<World> {
  return new OfflineWorld(await worldFromFile(file, options));
}
