import { expect, test } from 'vitest';
import { chordOf, isMove } from './chords';

test.each([
  ['Russian', { key: 'я', code: 'KeyZ', ctrlKey: true }, 'ctrl+z'],
  ['French', { key: 'z', code: 'KeyW', ctrlKey: true }, 'ctrl+z'],
  ['Colemak', { key: 'r', code: 'KeyS' }, 'r'],
  ['German', { key: 'y', code: 'KeyZ', ctrlKey: true }, 'ctrl+y'],
  ['German', { key: '[', code: 'Digit8', ctrlKey: true, altKey: true }, '['],
  ['Greek', { key: 'Ζ', code: 'KeyZ', metaKey: true, shiftKey: true }, 'ctrl+shift+z'],
  ['Russian', { key: 'х', code: 'BracketLeft' }, '['],
  ['English', { key: 'B', code: 'KeyB' }, 'b'],
  ['English', { key: '?', code: 'Slash', shiftKey: true }, '?'],
  ['English', { key: 'Escape', code: 'Escape' }, 'escape'],
])('on a %s keyboard %o is %s', (_, press, chord) => {
  expect(chordOf(press)).toBe(chord);
});

test.each([
  ['French', { key: 'z', code: 'KeyW' }, undefined, true],
  ['French', { key: 'z', code: 'KeyW', ctrlKey: true }, { hasPriority: false }, false],
  ['Russian', { key: 'ц', code: 'KeyW' }, undefined, true],
  ['English', { key: 'W', code: 'KeyW', shiftKey: true }, undefined, true],
  ['English', { key: 'r', code: 'KeyR' }, { hasPriority: false }, false],
  ['Colemak', { key: 'r', code: 'KeyS' }, { hasPriority: false }, true],
  ['Colemak', { key: 'r', code: 'KeyS' }, { hasPriority: true }, false],
  ['Colemak', { key: 'F', code: 'KeyE', shiftKey: true }, { hasPriority: false }, false],
])(
  'on a %s keyboard, whether %o with the shortcut %o moves the camera is %s',
  (_, press, shortcut, moves) => {
    expect(isMove(press, shortcut)).toBe(moves);
  },
);
