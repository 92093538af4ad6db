import { Pause, Play, StepForward } from 'lucide-preact';
import type { JSX } from 'preact';
import type { OptimisticSettings } from '../../state/optimistic-settings';
import type { Status } from '../../state/status';
import { IconButton } from '../widgets/controls';

interface TimeBarDeps {
  readonly status: Status;
  readonly optimistic: OptimisticSettings;
  stepOnce(): void;
}

const SPEEDS = [1, 2, 4, 8];

/** The controls that pause, step and speed up the water for all players. */
export function TimeBar({ game }: { game: TimeBarDeps }): JSX.Element {
  const { speed } = game.optimistic.settings.value;
  const percent = game.status.pacePercent.value;
  const denial = game.status.whyDenied('configure');
  const disabled = denial !== null;
  if (speed === 0) {
    return (
      <>
        <IconButton
          icon={Play}
          label="Play"
          help={denial ?? 'Let the water run (K)'}
          disabled={disabled}
          text="Paused"
          pressed
          onClick={() => game.optimistic.togglePause()}
        />
        <IconButton
          icon={StepForward}
          label="Step"
          help={denial ?? 'One thirtieth of a second (.)'}
          disabled={disabled}
          onClick={() => game.stepOnce()}
        />
      </>
    );
  }
  return (
    <>
      <IconButton
        icon={Pause}
        label="Pause"
        help={denial ?? 'Pause the water for everybody (K)'}
        disabled={disabled}
        onClick={() => game.optimistic.togglePause()}
      />
      <select
        aria-label="Speed"
        title={denial ?? undefined}
        disabled={disabled}
        value={speed}
        onChange={(event) => game.optimistic.configure({ speed: Number(event.currentTarget.value) })}
      >
        {[...new Set([...SPEEDS, speed])].map((each) => (
          <option key={each} value={each}>
            {each}×
          </option>
        ))}
      </select>
      {percent < 100 && (
        <span class="quiet reached" title="The server cannot step this much water any faster">
          reaching {((speed * percent) / 100).toFixed(1)}×
        </span>
      )}
    </>
  );
}
