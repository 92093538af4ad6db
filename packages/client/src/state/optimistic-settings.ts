import { signal } from '@preact/signals';
import type { Command } from '@spillway/shared/edits/command';
import { type Fixture, type FixtureChanges, type Fixtures, specOf } from '@spillway/shared/fixtures/fixture';
import { DEFAULT_SETTINGS, type Settings } from '@spillway/shared/water/settings';
import type { World } from '@spillway/shared/world/world';

/**
 * The shared settings and fixtures as panels show them: the world's, with this player's wishes laid over them. A
 * dragged slider has one command on its way at a time, and the latest value follows it.
 */
export class OptimisticSettings {
  readonly settings = signal(DEFAULT_SETTINGS);
  readonly fixtures = signal<Fixtures>(new Map());
  /** The world's, or a later speed that this player has asked for. */
  private playSpeed = DEFAULT_SETTINGS.speed;
  private readonly wishes = new Map<string, Command>();
  /** The fixtures that this player has placed and the server has not yet answered, under ids that are only for now. */
  private readonly placing = new Map<string, Fixture>();
  private shown: Pick<World, 'settings' | 'fixtures'> = { settings: DEFAULT_SETTINGS, fixtures: new Map() };

  /** `send` resolves to whether a command was stored. */
  constructor(private readonly send: (command: Command, stroke?: number) => Promise<boolean>) {}

  configure(settings: Partial<Settings>): void {
    void this.wish(Object.keys(settings).join(), { tool: 'configure', settings });
  }

  togglePause(): void {
    this.configure({ speed: this.settings.value.speed > 0 ? 0 : this.playSpeed });
  }

  adjust(id: string, changes: FixtureChanges): void {
    void this.wish(JSON.stringify([id, Object.keys(changes)]), { tool: 'adjust', id, changes });
  }

  setGate(id: string, height: number): void {
    void this.wish(JSON.stringify([id]), { tool: 'setGate', id, height });
  }

  /** Shows a fixture at once, under `waitingId`. `id` resolves to the one that the server gave it, or null if it refused. */
  place(fixture: Fixture, stroke: number): { waitingId: string; id: Promise<string | null> } {
    let waitingId = `New ${fixture.kind}`;
    for (let number = 2; this.fixtures.value.has(waitingId); number++)
      waitingId = `New ${fixture.kind} ${number}`;
    this.placing.set(waitingId, fixture);
    this.publish();
    const id = this.send({ tool: 'addFixture', fixture }, stroke).then((isStored) => {
      this.placing.delete(waitingId);
      this.publish();
      const placed = [...this.shown.fixtures].findLast(([, other]) => spotOf(other) === spotOf(fixture));
      return isStored && placed ? placed[0] : null;
    });
    return { waitingId, id };
  }

  /** Whether the server has yet to give this fixture its id, without which it cannot be changed. */
  isWaiting(id: string): boolean {
    return this.placing.has(id);
  }

  follow({ settings, fixtures, playSpeed }: Pick<World, 'settings' | 'fixtures' | 'playSpeed'>): void {
    if (settings === this.shown.settings && fixtures === this.shown.fixtures) return;
    this.shown = { settings, fixtures };
    this.playSpeed = playSpeed;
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
    const [settings, fixtures] = [
      { ...this.shown.settings },
      new Map([...this.shown.fixtures, ...this.placing]),
    ];
    for (const wish of this.wishes.values()) {
      if (wish.tool === 'configure') Object.assign(settings, wish.settings);
      if (wish.tool !== 'adjust' && wish.tool !== 'setGate') continue;
      const fixture = fixtures.get(wish.id);
      const changes = wish.tool === 'adjust' ? wish.changes : { height: wish.height };
      if (fixture) fixtures.set(wish.id, { ...fixture, ...changes });
    }
    this.playSpeed = settings.speed || this.playSpeed;
    this.settings.value = settings;
    this.fixtures.value = fixtures;
  }
}

function spotOf(fixture: Fixture): string {
  return `${fixture.kind} ${String(specOf(fixture).cells(fixture))}`;
}
