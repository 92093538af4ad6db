import type { JSX } from 'preact';
import { shortcutsOf } from '../../input/keys';
import type { Status } from '../../state/status';
import { Facts } from '../widgets/controls';

export interface KeysPanelDeps {
  readonly status: Status;
}

const FLAT_DRAGS = { Turn: 'Right-drag, Ctrl-drag, or drag the sky', Move: 'Shift-drag, or two fingers' };
const PLANET_DRAGS = {
  'Roll the globe': 'Right-drag, Ctrl-drag, or two fingers',
  'Turn and tilt': 'Shift-drag, or three fingers',
};

function formatChord(chord: string): string {
  return chord.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
}

export function KeysPanel({ game }: { game: KeysPanelDeps }): JSX.Element {
  return (
    <>
      <h2>Camera</h2>
      <Facts
        facts={{
          ...(game.status.isPlanet ? PLANET_DRAGS : FLAT_DRAGS),
          Zoom: 'Wheel, or pinch',
          Travel: 'W A S D, or the arrows',
          'Down and up': 'Q, E',
          'Turn your head': 'F, and then drag',
        }}
      />
      <h2>Walking</h2>
      <Facts
        facts={{
          'Walk or swim': 'W A S D, or the stick',
          Run: 'Shift, or the stick’s rim',
          'Jump or swim up': 'Space, E',
          Dive: 'Q, or look down',
          'Free the pointer': 'Escape, or right-click',
        }}
      />
      <h2>Keys</h2>
      <Facts
        facts={{
          'Pick a colour': 'Alt-click',
          ...Object.fromEntries(
            shortcutsOf(game.status).map(({ help, chords }) => [help, chords.map(formatChord).join(', ')]),
          ),
        }}
      />
      <p class="quiet">
        A tool’s key, pressed again, steps through its kinds. On a Mac, Command is Ctrl. If your keyboard has
        one of these letters on a key that moves the camera, press it with Shift.
      </p>
    </>
  );
}
