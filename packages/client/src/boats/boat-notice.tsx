import type { JSX } from 'preact';
import type { Walk } from '../body/walk';
import type { OptimisticSettings } from '../state/optimistic-settings';
import type { Status } from '../state/status';
import { bidiIsolated } from '../text/wording';
import type { Boating } from './boating';

export interface BoatNoticeDeps {
  boating: Boating;
  status: Status;
  optimistic: OptimisticSettings;
}

/** Says who has the helm and how to steer, in place of the notice about walking. */
export function BoatNotice({
  boating,
  walk,
  status,
  optimistic,
}: BoatNoticeDeps & { walk: Walk }): JSX.Element {
  const [, helmsman, seats] = boating.crew.value ?? ['', -1, []];
  const hasHelm = helmsman === status.seat.value;
  const players = status.players.value;
  const name = players.find(({ seat }) => seat === helmsman)?.name;
  const hasRelief = players.some(
    ({ seat, role }) => seat !== helmsman && seats.includes(seat) && role !== 'view',
  );
  const isPaused = optimistic.settings.value.speed === 0;
  const text = !hasHelm
    ? name === undefined
      ? `You are a passenger. ${boating.whyNoHelm ?? ''}`
      : `${bidiIsolated(name)} has the helm.`
    : isPaused
      ? 'The boat waits while the water is paused.'
      : null;
  return (
    <p class="toast mode walking aboard">
      <span>
        {text ?? 'You have the helm.'}
        <span class="mouse-only">{text ? '' : ' W S throttle, A D rudder.'} Space gets off.</span>
      </span>
      <walk.ViewButton />
      {hasHelm && hasRelief && (
        <button class="plain" title="Give the helm to the next aboard" onClick={() => boating.handOver()}>
          Hand over
        </button>
      )}
      <button class="plain" onClick={() => boating.getOff()}>
        Get off
      </button>
    </p>
  );
}
