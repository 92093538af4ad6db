import { useSignal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Game } from '../app/game';
import { IconButton } from './controls';

/** What to try first, by the generator that made the world. */
const IDEAS: Partial<Record<string, [title: string, text: string]>> = {
  valley: [
    'Break the dam',
    'Click the grey dam to dig through it, and watch the lake run under the bridge and into the cave. Can you save the village?',
  ],
  heightmap: [
    'Make it flow',
    'Choose Pour and hold it over a summit. The water finds the valleys by itself.',
  ],
};
const ANY_WORLD = ['Build something', 'Choose Build and drag to make a basin, then fill it with Pour.'];

/** A newcomer has got the idea after this many strokes. */
const STROKES_TO_LEARN = 4;

export function Hint({ game }: { game: Game }): JSX.Element | null {
  const dismissed = useSignal(false);
  if (dismissed.value || game.brush.strokesMade.value >= STROKES_TO_LEARN) return null;
  const [title, text] = IDEAS[game.status.charter.value?.origin.generator ?? ''] ?? ANY_WORLD;
  return (
    <aside class="panel card hint">
      <div class="row spread">
        <h2>{title}</h2>
        <IconButton icon={X} label="Close the hint" onClick={() => (dismissed.value = true)} />
      </div>
      <p>{text}</p>
      <p class="quiet mouse-only">Right-drag turns, Shift-drag moves, and the wheel zooms.</p>
      <p class="quiet touch-only">Drag the sky to turn. Two fingers move and zoom.</p>
    </aside>
  );
}
