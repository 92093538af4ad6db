import { expect, test } from 'vitest';
import { chordOf } from './chords';

test.each([
  ['Russian', { key: 'я', code: 'KeyZ', ctrlKey: true }, 'ctrl+z'],
  ['French', { key: 'z', code: 'KeyW', ctrlKey: true }, 'ctrl+z'],
  ['French', { key: 'z', code: 'KeyW' }, null],
  ['German', { key: 'y', code: 'KeyZ', ctrlKey: true }, 'ctrl+y'],
  ['German', { key: '[', code: 'Digit8', ctrlKey: true, altKey: true }, '['],
  ['Greek', { key: 'Ζ', code: 'KeyZ', metaKey: true, shiftKey: true }, 'ctrl+shift+z'],
  ['Russian', { key: 'х', code: 'BracketLeft' }, '['],
  ['Russian', { key: 'ц', code: 'KeyW' }, null],
  ['English', { key: 'B', code: 'KeyB' }, 'b'],
  ['English', { key: '?', code: 'Slash', shiftKey: true }, '?'],
  ['English', { key: 'Escape', code: 'Escape' }, 'escape'],
])('on a %s keyboard %o is %s', (_, press, chord) => {
  expect(chordOf(press)).toBe(chord);
});
