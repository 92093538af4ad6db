import type { JSX } from 'preact';
import type { Status } from '../../state/status';
import type { ViewState } from '../../state/view-state';
import { Choice } from '../../ui/widgets/controls';
import { benchesOf, benchOn } from './experiments';

/** The flume's buttons, each of which draws an experiment's section. Other worlds have none. */
export function ExperimentChooser({
  game,
}: {
  game: { status: Status; viewState: ViewState };
}): JSX.Element | null {
  const [spec, { section }] = [game.status.spec.value, game.viewState];
  const benches = spec ? benchesOf(spec) : [];
  if (!spec || benches.length === 0) return null;
  return (
    <div class="panel experiments">
      <Choice<string>
        label="Experiment"
        value={section.value ? benchOn(spec, section.value)?.name : undefined}
        options={Object.fromEntries(benches.map(({ name, channel }) => [name, channel.title]))}
        onChoose={(chosen) => (section.value = benches.find(({ name }) => name === chosen)?.line ?? null)}
      />
    </div>
  );
}
