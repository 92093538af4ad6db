/** The parts of a score that the challenge's card and the teacher's board share. */
import type { ChallengeStatus } from '@spillway/shared/challenges/status';
import { Check, Circle, X } from 'lucide-preact';
import type { JSX } from 'preact';

export function GoalList({ report: { goals, phase } }: { report: ChallengeStatus }): JSX.Element {
  return (
    <ul class="goals">
      {goals.map(({ kind, text, isMet }, i) => {
        const state =
          phase === 'building'
            ? 'open'
            : isMet
              ? 'met'
              : phase === 'lost' || kind === 'dry'
                ? 'failed'
                : 'open';
        const Icon = { open: Circle, met: Check, failed: X }[state];
        return (
          <li key={i} class={state}>
            <Icon size="1.1em" strokeWidth={state === 'open' ? 1.8 : 3} aria-hidden />
            <bdi>{text}</bdi>
          </li>
        );
      })}
    </ul>
  );
}

/** The time left in a run by the water's clock, such as "1:05". */
export function formatCountdown({ seconds, elapsed }: Pick<ChallengeStatus, 'seconds' | 'elapsed'>): string {
  const left = Math.max(0, Math.ceil(seconds - elapsed));
  return `${Math.floor(left / 60)}:${String(left % 60).padStart(2, '0')}`;
}

/** A bar that is filled to `share`. `change` is shown as about to be added, or taken away if it is negative. */
export function Meter({ share, change = 0 }: { share: number; change?: number }): JSX.Element {
  const percent = (part: number): string => `${100 * Math.max(0, Math.min(1, part))}%`;
  return (
    <div class={`meter ${share + change > 1 ? 'over' : ''}`} aria-hidden>
      <i style={{ width: percent(share + Math.max(0, change)) }} />
      <b style={{ width: percent(share + Math.min(0, change)) }} />
    </div>
  );
}
