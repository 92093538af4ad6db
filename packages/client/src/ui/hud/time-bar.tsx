import type { Replica } from '@spillway/shared/sync/replica/replica';
import { Pause, Play, StepForward } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Engine } from '../../engine/engine';
import type { OptimisticSettings } from '../../state/optimistic-settings';
import type { Status } from '../../state/status';
import { formatDuration, formatNumber, type Units } from '../../text/units';
import { IconButton, usePolled } from '../widgets/controls';

interface TimeBarDeps {
  readonly status: Status;
  readonly optimistic: OptimisticSettings;
  readonly units: Units;
  readonly replica: Pick<Replica<Engine>, 'world'>;
  stepOnce(): void;
}

const SPEEDS = [1, 2, 4, 8];

/** The controls that pause, step and speed up the water for all players. */
export function TimeBar({ game }: { game: TimeBarDeps }): JSX.Element {
  const { units } = game;
  const { speed } = game.optimistic.settings.value;
  const percent = game.status.pacePercent.value;
  const denial = game.status.whyNoRight('configure');
  const disabled = denial !== null;
  const formatSpeed = (steps: number): string => `${formatNumber(steps * units.secondsPerSecond, 2)}×`;
  const clock = units.isReal && <Clock game={game} />;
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
          help={
            denial ?? `${units.isReal ? formatDuration(units.seconds(1)) : 'One thirtieth of a second'} (.)`
          }
          disabled={disabled}
          onClick={() => game.stepOnce()}
        />
        {clock}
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
        title={denial ?? (units.isReal ? 'How much faster than life the water runs' : undefined)}
        disabled={disabled}
        value={speed}
        onChange={(event) => game.optimistic.configure({ speed: Number(event.currentTarget.value) })}
      >
        {[...new Set([...SPEEDS, speed])].map((each) => (
          <option key={each} value={each}>
            {formatSpeed(each)}
          </option>
        ))}
      </select>
      {clock}
      {percent < 100 && (
        <span class="quiet reached" title="The server cannot step this much water any faster">
          reaching {formatSpeed((speed * percent) / 100)}
        </span>
      )}
    </>
  );
}

/** The real time that has passed since the latest storm began, or with none, since the world did. */
function Clock({ game: { replica, units } }: { game: TimeBarDeps }): JSX.Element {
  const text = usePolled(() => {
    const { tick = 0, storm } = replica.world ?? {};
    return formatDuration(Math.floor(units.seconds(tick - (storm?.start ?? 0))));
  }, 200);
  return (
    <span
      class="clock"
      role="timer"
      title={`Real time since the ${replica.world?.storm ? 'storm' : 'world'} began`}
    >
      {text}
    </span>
  );
}
