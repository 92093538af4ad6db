import { computed, effect, signal } from '@preact/signals';
import { protectedBoxes } from '@spillway/shared/challenges/allowed';
import type { Challenge, ChallengeRules } from '@spillway/shared/challenges/challenge';
import { specOfGoal } from '@spillway/shared/challenges/goals/goals';
import { statusOf } from '@spillway/shared/challenges/status';
import type { Fixtures } from '@spillway/shared/fixtures/fixture';
import type { Box } from '@spillway/shared/vector';
import type { Scene, Simulation, World } from '@spillway/shared/world/world';
import type { Zone, ZoneLook } from '../render/overlays/zones';
import type { Status } from '../state/status';
import type { ToolController } from '../tools/tool-controller';
import type { ToolName } from '../tools/tools';
import { aimedCommands } from './aimed-commands';
import { isToolOffered } from './allowed-tools';
import { openStart, type Price, priceOf, quote } from './quote';
import { builtInOf, noteStars } from './stars';

/** A goal with more places than this names only those that have failed, so that tags do not hide the world. */
const MAX_NAMED_PLACES = 2;
const FETCH_AGAIN_MS = 5000;

function protectedZones(boxes: readonly Box[]): Zone[] {
  return boxes.map((box) => ({ box, look: 'protected' }));
}

/** Follows the world's challenge for the page: its score, its marks, and the price of the edit under the pointer. */
export class ChallengeSession {
  /** Its `elapsed` is always 0, as the tick changes too often for a signal. */
  readonly report = computed(() => {
    const [challenge, spec] = [this.status.challenge.value, this.status.spec.value];
    return challenge && spec && statusOf({ challenge, spec, tick: challenge.startTick });
  });
  /** The rules that the owner is editing, while the editor is open. */
  readonly draft = signal<ChallengeRules | null>(null);
  /** The price of the edit under the pointer. */
  readonly price = signal<Price | null>(null);
  /** The world that the challenge began with. Prices are measured from it, so only a player who can build fetches it. */
  private readonly start = signal<Simulation | null>(null);
  /** Tells one start from another, and is null while there is no challenge. */
  private readonly startKey = computed(() => {
    const challenge = this.status.challenge.value;
    return challenge && JSON.stringify([challenge.startTick, challenge.rules]);
  });
  private fetched = { key: null as string | null, retryAtMs: Infinity };
  private quoted: unknown[] = [];

  readonly zones = computed((): Zone[] => {
    const [draft, challenge, report] = [this.draft.value, this.status.challenge.value, this.report.value];
    if (this.status.loading.value !== null) return [];
    if (draft) {
      const ofGoals = draft.goals.flatMap((goal) =>
        specOfGoal(goal)
          .boxes(goal)
          .map((box): Zone => ({ box, look: goal.kind === 'dry' ? 'dry' : 'wet' })),
      );
      return [...protectedZones(draft.protect), ...ofGoals];
    }
    if (!challenge || !report) return [];
    const { phase, rules } = challenge;
    const ofGoals = report.goals.flatMap(({ kind, places }) =>
      places.map(({ name, box, isMet }): Zone => {
        const isLost = !isMet && (phase === 'lost' || (phase !== 'building' && kind === 'dry'));
        const waiting: ZoneLook = kind === 'dry' || kind === 'stand' ? 'dry' : 'wet';
        const look = isLost ? 'failed' : isMet && phase !== 'building' ? 'met' : waiting;
        return { box, look, name: isLost || places.length <= MAX_NAMED_PLACES ? name : undefined };
      }),
    );
    if (phase !== 'building') return ofGoals;
    return [
      ...protectedZones(protectedBoxes({ ...rules, goals: [] }, this.givenFixtures?.values())),
      ...ofGoals,
    ];
  });

  constructor(
    private readonly status: Status,
    private readonly tools: ToolController,
    private readonly fetchStart: () => Promise<Scene | null>,
  ) {
    effect(() => {
      const [stars, spec] = [this.report.value?.stars, status.spec.value];
      const name = spec && builtInOf(spec);
      if (stars && name && status.permissions.value?.role !== 'view') noteStars(name, stars);
    });
  }

  /** The fixtures that the challenge began with, once they are known. */
  get givenFixtures(): Fixtures | undefined {
    return this.start.value?.fixtures;
  }

  /** Why a fixture cannot be adjusted, or null. */
  whyFixed(id: string): string | null {
    const rules = this.status.challenge.value?.rules;
    return rules && this.givenFixtures?.has(id) && !rules.adjustable?.includes(id)
      ? 'This is part of the challenge, so it stays as it is.'
      : null;
  }

  follow(challenge: Challenge | null): void {
    const before = this.status.challenge.peek();
    this.status.challenge.value = challenge;
    if (!challenge) return;
    if (!before) this.chooseFirstTool(challenge.rules);
    // Another player may release the water in the middle of this one's drag.
    if (before?.phase === 'building' && challenge.phase !== 'building') this.tools.cancelAll();
  }

  /** Call this several times a second. */
  poll(world: World, nowMs: number): void {
    this.keepStart(nowMs);
    const [challenge, start] = [this.status.challenge.value, this.start.value];
    const inputs = [challenge, start, this.tools.preview.value, this.tools.toolSettings.sandAction.value];
    if (inputs.every((input, i) => input === this.quoted[i])) return;
    this.quoted = inputs;
    const commands = challenge?.phase === 'building' && start ? aimedCommands(this.tools) : [];
    this.price.value =
      challenge && start && commands.length > 0
        ? priceOf(quote(challenge.rules, start, world, commands), challenge.rules.budget - challenge.spent)
        : null;
  }

  private keepStart(nowMs: number): void {
    const key = this.status.whyNoRight('edit') ? null : this.startKey.value;
    if (key === this.fetched.key && nowMs < this.fetched.retryAtMs) return;
    const fetched = (this.fetched = { key, retryAtMs: Infinity });
    this.start.value = null;
    if (key === null) return;
    this.fetchStart().then(
      (scene) => void (fetched === this.fetched && (this.start.value = scene && openStart(scene))),
      // Until it arrives no price is shown, and the server still refuses what it must.
      () => (fetched.retryAtMs = nowMs + FETCH_AGAIN_MS),
    );
  }

  /** Free play's first brush would spend a whole budget in one click, so a challenge begins with a low wall of stone. */
  private chooseFirstTool(rules: ChallengeRules): void {
    const { tools } = this;
    const { shape, radius, height, color, sandAction } = tools.toolSettings;
    [shape.value, radius.value, height.value, color.value] = ['cylinder', 1, 3, '#8c8a86'];
    const { build = Infinity, packed, sand = Infinity } = rules.prices;
    tools.toolSettings.kind.value = 'plain';
    if (packed !== undefined) sandAction.value = 'castle';
    // Sand comes first only where it is far cheaper than stone.
    const choices: ToolName[] = 4 * sand < build ? ['sand', 'dig'] : ['build', 'dig'];
    tools.prefer(choices.find((name) => isToolOffered(rules, name)) ?? 'look');
  }
}
