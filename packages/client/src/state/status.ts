import { computed, signal } from '@preact/signals';
import type { Challenge } from '@spillway/shared/challenges/challenge';
import { type Permissions, type Right, whyDenied } from '@spillway/shared/sync/protocol/access';
import type { ChatLine, Player } from '@spillway/shared/sync/protocol/protocol';
import type { ConnectionState } from '@spillway/shared/sync/replica/connection';
import type { WorldSpec } from '@spillway/shared/world/spec';
import type { Graphics } from '../render/graphics';
import { disambiguateNames } from '../text/duplicate-names';

const NOTICE_MS = 6000;

export interface Failure {
  message: string;
  /** The HTTP status, if the server refused to let this player join. */
  httpStatus: number | null;
  lostEdits: number;
}

/** The state of the connection and the world, as signals that the panels show. */
export class Status {
  readonly connection = signal<ConnectionState>('connecting');
  /** Why the last attempt to connect failed. It is set only while the page keeps trying. */
  readonly hindrance = signal<string | null>(null);
  readonly waitingEdits = signal(0);
  /** The error that ended the session, if there was one. The page then shows it in place of the world. */
  readonly failure = signal<Failure | null>(null);
  /** The fraction of the world that has arrived, or null once all of it has. */
  readonly loading = signal<number | null>(0);
  readonly spec = signal<WorldSpec | null>(null);
  readonly permissions = signal<Permissions | null>(null);
  readonly challenge = signal<Challenge | null>(null);
  /** The challenge's phase, for those who need not follow every change of its score. */
  readonly phase = computed(() => this.challenge.value?.phase);
  readonly graphics = signal<Graphics | null>(null);
  /** Why the page has fallen back to slower graphics. It stays until the player closes it. */
  readonly fallback = signal<string | null>(null);
  readonly players = signal<Player[]>([]);
  /** The players by seat, in the order of joining, each with a label that tells them from others of their name. */
  readonly labelledPlayers = computed(
    () => new Map(disambiguateNames(this.players.value).map((player) => [player.seat, player])),
  );
  readonly chat = signal<ChatLine[]>([]);
  readonly canUndo = signal(false);
  readonly canRedo = signal(false);
  /** A long task that is running, with the fraction that is done if that is known. */
  readonly task = signal<{ text: string; fraction?: number } | null>(null);
  readonly seat = signal(-1);
  /** Whether the page is in watch mode, where the server sends it the water and it takes no steps itself. */
  readonly watching = signal(false);
  /** How much of the chosen speed the server reaches. */
  readonly pacePercent = signal(100);
  /** A short message about something that just happened, such as a refused edit. */
  readonly notice = signal<string | null>(null);
  private noticeTimer?: number;

  /** The world's name, or an empty string while the world is loading. */
  get name(): string {
    return this.permissions.value?.name ?? this.spec.value?.name ?? '';
  }

  get isPlanet(): boolean {
    return this.spec.value?.planet !== undefined;
  }

  /** Why this player cannot use a right now, whether they lack it or a challenge suspends it; or null if they can. */
  whyDenied(right: Right): string | null {
    const [lack, phase] = [this.whyNoRight(right), this.phase.value];
    if (lack !== null || !phase) return lack;
    if (right === 'configure') return 'A challenge sets its own water.';
    return right === 'edit' && phase !== 'building' ? 'Press Retry to build again.' : null;
  }

  /** Why this player lacks a right, or null if they have it. */
  whyNoRight(right: Right): string | null {
    return this.permissions.value ? whyDenied(right, this.permissions.value) : 'The world is still loading.';
  }

  notify(text: string): void {
    this.notice.value = text;
    clearTimeout(this.noticeTimer);
    this.noticeTimer = window.setTimeout(() => (this.notice.value = null), NOTICE_MS);
  }

  withProgress<Result>(text: string, work: Promise<Result>): Promise<Result> {
    this.task.value = { text };
    return work.finally(() => (this.task.value = null));
  }
}
