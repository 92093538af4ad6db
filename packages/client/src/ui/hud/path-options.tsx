import { useSignal } from '@preact/signals';
import { LIMITS } from '@spillway/shared/limits';
import { ArrowRightFromLine, Check, Delete, SlidersHorizontal, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { formatRise, formatSpan } from '../../text/sizes';
import type { ToolController } from '../../tools/tool-controller';
import { Choice, IconButton, Slider } from '../widgets/controls';

const MAX_LIFT = 24;

/** The buttons are always there, as a panel that grew with the first point would move the world under the pointer. */
export function PathOptions({ tools: { path, game } }: { tools: ToolController }): JSX.Element {
  const [form, points, { settings }] = [path.form.value, path.points.value.length, path];
  const isUnfolded = useSignal(false);
  const slider = (label: string, name: 'width' | 'height' | 'lift', range: [number, number]): JSX.Element => (
    <Slider
      {...{ label, range }}
      value={settings[name]}
      text={(name === 'width' ? formatSpan : formatRise)(settings[name], game.units)}
      onInput={(value) => path.adjust({ [name]: value })}
    />
  );
  return (
    <>
      <div class="row">
        <IconButton
          icon={Delete}
          label="Take back a point"
          help="Take back a point (Backspace)"
          disabled={points === 0}
          onClick={() => path.takeBack()}
        />
        <IconButton
          icon={X}
          label="Cancel"
          help="Cancel (Escape)"
          disabled={points === 0}
          onClick={() => path.cancel()}
        />
        <IconButton
          icon={Check}
          label="Finish"
          text="Finish"
          help="Build the path (Enter, or click its last point again)"
          disabled={points < 2}
          onClick={() => path.finish()}
        />
      </div>
      <Choice
        label="What to build"
        value={form}
        options={{ channel: 'Channel', wall: 'Wall', pipe: 'Pipe', aqueduct: 'Aqueduct' }}
        onChoose={(chosen) => (path.form.value = chosen)}
      />
      <div class={`path-fold ${isUnfolded.value ? '' : 'folded'}`}>
        <IconButton
          icon={SlidersHorizontal}
          label="Sizes and colours"
          pressed={isUnfolded.value}
          onClick={() => (isUnfolded.value = !isUnfolded.value)}
        />
      </div>
      <Choice
        label="Height along the path"
        value={settings.grade}
        options={{ level: 'Level', slope: 'Slope', follow: 'Follow' }}
        onChoose={(grade) => path.adjust({ grade })}
      />
      {form !== 'wall' && (
        <IconButton
          icon={ArrowRightFromLine}
          label="Close the start"
          help="Wall off the start, so that a spring there runs only one way"
          pressed={settings.isCapped}
          onClick={() => path.adjust({ isCapped: !settings.isCapped })}
        />
      )}
      <div class="row path-sizes">
        {slider('Width', 'width', [1, LIMITS.path.width])}
        {form !== 'pipe' &&
          slider(form === 'wall' ? 'Height' : 'Depth', 'height', [
            1,
            form === 'wall' ? LIMITS.path.height : 12,
          ])}
        {form === 'aqueduct' && slider('Lift', 'lift', [0, MAX_LIFT])}
      </div>
    </>
  );
}
