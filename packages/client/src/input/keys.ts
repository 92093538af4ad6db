import type { Game } from '../app/game';
import { TOOL_NAMES, TOOLS } from './tools';

const SHORTCUTS: Partial<Record<string, (game: Game) => void>> = {
  ...Object.fromEntries(
    TOOL_NAMES.map((name) => [TOOLS[name].key, ({ brush }: Game) => (brush.toolName.value = name)]),
  ),
  '[': ({ brush }) => brush.resize(-1),
  ']': ({ brush }) => brush.resize(1),
  m: ({ outlook: { map } }) => (map.value = !map.value),
  k: (game) => game.togglePause(),
  '.': (game) => game.stepOnce(),
  escape: ({ outlook }) => (outlook.selected.value = outlook.riding.value = outlook.spot.value = null),
};

export function listenToKeys(game: Game): void {
  addEventListener('keydown', (event) => {
    const typing = event.target instanceof HTMLInputElement && event.target.type === 'text';
    // AltGr, which some layouts need for the brackets, arrives as Ctrl with Alt.
    if (typing || event.metaKey || (event.ctrlKey && !event.altKey)) return;
    SHORTCUTS[event.key.toLowerCase()]?.(game);
  });
}
