import { signal } from '@preact/signals';
import type { Command } from '@spillway/shared/edits/command';
import type { FixtureChanges, Fixtures } from '@spillway/shared/fixtures/fixture';
import { DEFAULT_SETTINGS, type Settings } from '@spillway/shared/water/settings';
import type { World } from '@spillway/shared/world/world';

/**
 * The shared settings and fixtures as panels show them: the world's, with this player's wishes laid over them. A
 * dragged slider has one command on its way at a time, and the latest value follows it.
 */
export class Dials {
  readonly settings = signal(DEFAULT_SETTINGS);
  readonly fixtures = signal<Fixtures>(new Map());
  private readonly wishes = new Map<string, Command>();
  private shown: Pick<World, 'settings' | 'fixtures'> = { settings: DEFAULT_SETTINGS, fixtures: new Map() };

  /** `send` resolves once a command is answered, either way. */
  constructor(private readonly send: (command: Command) => Promise<unknown>) {}

  configure(settings: Partial<Settings>): void {
    void this.wish(Object.keys(settings).join(), { tool: 'configure', settings });
  }

  adjust(id: string, changes: FixtureChanges): void {
    void this.wish(JSON.stringify([id, Object.keys(changes)]), { tool: 'adjust', id, changes });
  }

  follow({ settings, fixtures }: Pick<World, 'settings' | 'fixtures'>): void {
    if (settings === this.shown.settings && fixtures === this.shown.fixtures) return;
    this.shown = { settings, fixtures };
    this.publish();
  }

  private async wish(dial: string, command: Command): Promise<void> {
    const isUnderWay = this.wishes.has(dial);
    this.wishes.set(dial, command);
    this.publish();
    if (isUnderWay) return;
    for (let sent, latest; (latest = this.wishes.get(dial)) && latest !== sent; sent = latest)
      await this.send(latest);
    this.wishes.delete(dial);
    this.publish();
  }

  private publish(): void {
    const [settings, fixtures] = [{ ...this.shown.settings }, new Map(this.shown.fixtures)];
    for (const wish of this.wishes.values()) {
      if (wish.tool === 'configure') Object.assign(settings, wish.settings);
      if (wish.tool !== 'adjust') continue;
      const fixture = fixtures.get(wish.id);
      if (fixture) fixtures.set(wish.id, { ...fixture, ...wish.changes });
    }
    this.settings.value = settings;
    this.fixtures.value = fixtures;
  }
}
