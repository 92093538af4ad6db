import type { JSX } from 'preact';
import type { CameraRig } from '../../camera/camera-rig';
import { QUALITY_LABELS } from '../../render/quality/quality-choice';
import type { GraphicsSupervisor } from '../../session/graphics-supervisor';
import type { Sound } from '../../sound/sound';
import type { ViewState } from '../../state/view-state';
import type { Units } from '../../text/units';
import type { ToolController } from '../../tools/tool-controller';
import { Choice, Slider, Switch } from '../widgets/controls';
import { TimeOfDayControls, type TimeOfDayDeps } from './time-of-day-controls';

export interface ViewPanelDeps extends TimeOfDayDeps {
  readonly viewState: ViewState;
  readonly units: Units;
  readonly sound: Pick<Sound, 'percent' | 'setPercent'>;
  readonly rig: Pick<CameraRig, 'frame'>;
  readonly tools: Pick<ToolController, 'size'>;
  readonly supervisor: Pick<GraphicsSupervisor, 'forceWebGl' | 'quality' | 'lastError'>;
}

export function ViewPanel({ game }: { game: ViewPanelDeps }): JSX.Element {
  const { viewState, units, rig, tools, supervisor } = game;
  const top = tools.size[1];
  const cut = viewState.cut.value;
  return (
    <>
      <Switch label="Fly: dragging turns your head" on={viewState.flying} />
      <Switch label="Flow arrows" on={viewState.arrows} />
      <Switch label="Pins on springs, gates and boats" on={viewState.pins} />
      <Switch label="Statistics" on={viewState.statistics} />
      <Switch label="Use WebGL2, if the picture looks wrong" on={supervisor.forceWebGl} />
      <Slider
        label="Cut away"
        help="Takes the top off the world, to show its caves"
        value={cut ?? top}
        range={[1, top]}
        text={cut === null ? 'nothing' : `at ${units.formatHeight(cut)}`}
        onInput={(value) => (viewState.cut.value = value < top ? value : null)}
      />
      <Slider
        label="Volume"
        value={game.sound.percent}
        range={[0, 100]}
        step={5}
        text={game.sound.percent > 0 ? `${game.sound.percent}%` : 'muted'}
        onInput={(percent) => game.sound.setPercent(percent)}
      />
      <h2>Quality</h2>
      <Choice
        label="Quality"
        value={supervisor.quality.name.value}
        options={QUALITY_LABELS}
        onChoose={(name) => supervisor.quality.choose(name)}
      />
      <button class="plain" onClick={() => rig.frame()}>
        See the whole world
      </button>
      <p class="quiet">These change only what you see and hear.</p>
      <TimeOfDayControls game={game} />
      {supervisor.lastError.value && <p class="quiet">Last graphics error: {supervisor.lastError.value}</p>}
    </>
  );
}
