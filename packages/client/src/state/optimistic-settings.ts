import { signal } from '@preact/signals';
import type { Command } from '@spillway/shared/edits/command';
import {
  adjusted,
  type Fixture,
  type FixtureChanges,
  type Fixtures,
  specOf,
} from '@spillway/shared/fixtures/fixture';
import { completed, DEFAULT_SETTINGS, type SettingsChanges } from '@spillway/shared/water/settings';
import type { World } from '@spillway/shared/world/world';

/**
 * The shared settings and fixtures as panels show them: the world's values, with this player's unanswered changes on
 * top. A dragged slider has one command in flight at a time, and its latest value is sent next.
 */
export class OptimisticSettings {
  readonly settings = signal(DEFAULT_SETTINGS);
  readonly fixtures = signal<Fixtures>(new Map());
  /** The speed that Play returns to: the world's, or a later one that this player has asked for. */
  private playSpeed = DEFAULT_SETTINGS.speed;
  private tick = 0;
  /** The latest unanswered command of each control. */
  private readonly pending = new Map<string, Command>();
  /** The fixtures that this player has placed and the server has not yet confirmed, by temporary id. */
  private readonly placing = new Map<string, Fixture>();
  private confirmed: Pick<World, 'settings' | 'fixtures'> = {
    settings: DEFAULT_SETTINGS,
    fixtures: new Map(),
  };

  /** `send` resolves to whether a command was stored. */
  constructor(private readonly send: (command: Command, stroke?: number) => Promise<boolean>) {}

  configure(settings: SettingsChanges): void {
    void this.sendLatest(controlOf(settings), { tool: 'configure', settings });
  }

  togglePause(): void {
    this.configure({ speed: this.settings.value.speed > 0 ? 0 : this.playSpeed });
  }

  adjust(id: string, changes: FixtureChanges): void {
    void this.sendLatest(JSON.stringify([id, Object.keys(changes)]), { tool: 'adjust', id, changes });
  }

  setGate(id: string, height: number): void {
    void this.sendLatest(JSON.stringify([id]), { tool: 'setGate', id, height });
  }

  /**
   * Shows a fixture at once, under `waitingId`. `id` resolves to the id that the server gave it, or to null if it
   * refused.
   */
  place(fixture: Fixture, stroke: number): { waitingId: string; id: Promise<string | null> } {
    let waitingId = `New ${fixture.kind}`;
    for (let number = 2; this.fixtures.value.has(waitingId); number++)
      waitingId = `New ${fixture.kind} ${number}`;
    this.placing.set(waitingId, fixture);
    this.publish();
    const id = this.send({ tool: 'addFixture', fixture }, stroke).then((isStored) => {
      this.placing.delete(waitingId);
      this.publish();
      const placed = [...this.confirmed.fixtures].findLast(([, other]) => spotOf(other) === spotOf(fixture));
      return isStored && placed ? placed[0] : null;
    });
    return { waitingId, id };
  }

  /** Whether the server has yet to give this fixture its id, without which it cannot be changed. */
  isWaiting(id: string): boolean {
    return this.placing.has(id);
  }

  follow({
    settings,
    fixtures,
    playSpeed,
    tick,
  }: Pick<World, 'settings' | 'fixtures' | 'playSpeed' | 'tick'>): void {
    this.tick = tick;
    if (settings === this.confirmed.settings && fixtures === this.confirmed.fixtures) return;
    this.confirmed = { settings, fixtures };
    this.playSpeed = playSpeed;
    this.publish();
  }

  private async sendLatest(control: string, command: Command): Promise<void> {
    const isInFlight = this.pending.has(control);
    this.pending.set(control, command);
    this.publish();
    if (isInFlight) return;
    for (let sent, latest; (latest = this.pending.get(control)) && latest !== sent; sent = latest)
      await this.send(latest);
    this.pending.delete(control);
    this.publish();
  }

  private publish(): void {
    const [settings, fixtures] = [
      { ...this.confirmed.settings },
      new Map([...this.confirmed.fixtures, ...this.placing]),
    ];
    for (const command of this.pending.values()) {
      if (command.tool === 'configure')
        Object.assign(settings, completed(settings, command.settings, this.tick));
      if (command.tool !== 'adjust' && command.tool !== 'setGate') continue;
      const fixture = fixtures.get(command.id);
      const changes = command.tool === 'adjust' ? command.changes : { height: command.height };
      if (fixture) fixtures.set(command.id, adjusted(fixture, changes));
    }
    this.playSpeed = settings.speed || this.playSpeed;
    this.settings.value = settings;
    this.fixtures.value = fixtures;
  }
}

/** Names the settings that a change sets. Each side, and each field of the tide and the swell, is a control of its own. */
function controlOf(changes: SettingsChanges): string {
  return [changes, changes.sides, changes.tide, changes.swell].map((part) => Object.keys(part ?? {})).join();
}

function spotOf(fixture: Fixture): string {
  return `${fixture.kind} ${String(specOf(fixture).cells(fixture))}`;
}
