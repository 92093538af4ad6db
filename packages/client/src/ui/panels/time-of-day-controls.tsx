import type { Replica } from '@spillway/shared/sync/replica/replica';
import { hourAt } from '@spillway/shared/world/time-of-day';
import type { JSX } from 'preact';
import type { Engine } from '../../engine/engine';
import type { OptimisticSettings } from '../../state/optimistic-settings';
import type { Status } from '../../state/status';
import { formatDuration } from '../../text/units';
import { DenialNotice, DisabledIfDenied, Slider, StopSlider, usePolled } from '../widgets/controls';

export interface TimeOfDayDeps {
  readonly optimistic: OptimisticSettings;
  readonly replica: Pick<Replica<Engine>, 'world'>;
  readonly status: Pick<Status, 'whyNoRight'>;
}

/** The stops of the slider for the length of a day, in seconds. */
const DAY_LENGTHS = [0, 3600, 1800, 1200, 600, 300, 120, 60];

export function TimeOfDayControls({ game }: { game: TimeOfDayDeps }): JSX.Element {
  const { optimistic, replica, status } = game;
  const settings = optimistic.settings.value;
  const { dayLength } = settings;
  usePolled(() => optimistic.settings.value.dayLength && replica.world?.tick, 250);
  const minutes = Math.round(60 * hourAt(settings, replica.world?.tick ?? 0));
  const denial = status.whyNoRight('configure');
  return (
    <DisabledIfDenied denial={denial}>
      <h2>Time of day, for everybody</h2>
      <DenialNotice text={denial} />
      <Slider
        label="Hour"
        help="The sun rises at 6:00 and sets at 18:00"
        value={minutes}
        range={[0, 24 * 60]}
        step={10}
        text={`${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}`}
        onInput={(value) => optimistic.configure({ hour: value / 60 })}
      />
      <StopSlider
        label="A day takes"
        help="The day passes with the water's time, so Pause stops it"
        value={dayLength}
        stops={DAY_LENGTHS}
        text={dayLength === 0 ? 'for ever' : formatDuration(dayLength)}
        onInput={(value) => optimistic.configure({ dayLength: value })}
      />
    </DisabledIfDenied>
  );
}
