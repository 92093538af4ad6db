import type { JSX } from 'preact';
import { SHORTCUTS } from '../input/keys';
import { Facts } from './controls';

function spell(chord: string): string {
  return chord.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
}

export function KeysPanel(): JSX.Element {
  return (
    <>
      <h2>Camera</h2>
      <Facts
        facts={{
          Turn: 'Right-drag, or drag the sky',
          Move: 'Shift-drag, or two fingers',
          Zoom: 'Wheel, or pinch',
          Travel: 'W A S D, or the arrows',
          'Down and up': 'Q, E',
          'Turn your head': 'F, and then drag',
        }}
      />
      <h2>Keys</h2>
      <Facts
        facts={{
          'Pick a colour': 'Alt-click',
          ...Object.fromEntries(SHORTCUTS.map(({ help, chords }) => [help, chords.map(spell).join(', ')])),
        }}
      />
      <p class="quiet">A tool’s key, pressed again, steps through its kinds. On a Mac, Command is Ctrl.</p>
    </>
  );
}
