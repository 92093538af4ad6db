import type { Vec3 } from '@spillway/shared/vector';

type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

/**
 * The camera's movement for each key, as [right, up, forward]. The keys are named by position, so that they lie under
 * the same fingers on any layout.
 */
export const MOVES: Partial<Record<string, Vec3>> = {
  KeyW: [0, 0, 1],
  KeyS: [0, 0, -1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyE: [0, 1, 0],
  KeyQ: [0, -1, 0],
  ArrowUp: [0, 0, 1],
  ArrowDown: [0, 0, -1],
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
};

const PUNCTUATION: Partial<Record<string, string>> = { BracketLeft: '[', BracketRight: ']', Period: '.' };

/**
 * Returns a key press as a shortcut, such as `ctrl+z`. Shortcuts use the letter printed on the key. On a non-Latin
 * layout they use the Latin letter at the same position.
 */
export function chordOf(press: KeyPress): string {
  const { key, code, shiftKey } = press;
  const isForeign = /^[\p{L}\p{M}]+$/u.test(key) && !/^[a-z]+$/i.test(key);
  const name = (isForeign ? (PUNCTUATION[code] ?? code.replace(/^Key/, '')) : key).toLowerCase();
  return isCommand(press) ? `ctrl+${shiftKey ? 'shift+' : ''}${name}` : name;
}

/**
 * Whether a press moves the camera. Some layouts have a shortcut's letter on a key that moves, as Colemak has R and F.
 * That shortcut runs with Shift, or by itself while it has priority.
 */
export function isMove(press: KeyPress, shortcut?: { hasPriority: boolean }): boolean {
  if (isCommand(press) || !MOVES[press.code]) return false;
  return !(shortcut && (press.shiftKey || shortcut.hasPriority));
}

function isCommand({ ctrlKey, metaKey, altKey }: KeyPress): boolean {
  // AltGr, which some layouts need for the brackets, arrives as Ctrl with Alt.
  return (ctrlKey && !altKey) || metaKey;
}
