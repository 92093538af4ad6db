import { add, type Vec3 } from '@spillway/shared/vector';
import { flipAlong, turnAbout } from '@spillway/shared/voxels/model';
import type { DropIn } from '../body/drop-in';
import type { CameraRig } from '../camera/camera-rig';
import type { WorldView } from '../render/world-view';
import type { Following } from '../presence/following';
import type { Sound } from '../sound/sound';
import type { OptimisticSettings } from '../state/optimistic-settings';
import type { Status } from '../state/status';
import type { ViewState } from '../state/view-state';
import type { ToolController } from '../tools/tool-controller';
import { GROUPS } from '../tools/tools';
import { chordOf, isMove, MOVES } from './chords';

/** What the shortcuts act on. */
interface KeyboardDeps {
  readonly status: Status;
  readonly viewState: ViewState;
  readonly optimistic: OptimisticSettings;
  readonly tools: ToolController;
  readonly rig: CameraRig;
  readonly dropIn: DropIn;
  readonly following: Pick<Following, 'stay'>;
  readonly view: WorldView | null;
  readonly sound: Pick<Sound, 'toggleMute'>;
  undoOrRedo(tool: 'undo' | 'redo'): void;
  stepOnce(): void;
}

export interface Shortcut {
  chords: string[];
  help: string;
  flatOnly?: boolean;
  /** While this returns true, the shortcut runs even if its letter is on a key that moves the camera. */
  hasPriority?(game: KeyboardDeps): boolean;
  run(game: KeyboardDeps): unknown;
}

const TEXT_FIELDS =
  'textarea, input:not([type=range], [type=checkbox], [type=radio], [type=color], [type=file])';

/** No shortcut uses Ctrl with W, T or N, because browsers reserve those. */
const SHORTCUTS: Shortcut[] = [
  ...GROUPS.map((group): Shortcut => ({
    chords: [group.key],
    help: group.label,
    flatOnly: group.flatOnly,
    run: ({ tools }) => tools.chooseGroup(group, true),
  })),
  { chords: ['['], help: 'Smaller brush', run: ({ tools }) => tools.toolSettings.resize(-1) },
  { chords: [']'], help: 'Larger brush', run: ({ tools }) => tools.toolSettings.resize(1) },
  { chords: ['ctrl+z'], help: 'Undo', run: (game) => game.undoOrRedo('undo') },
  { chords: ['ctrl+shift+z', 'ctrl+y'], help: 'Redo', run: (game) => game.undoOrRedo('redo') },
  { chords: ['ctrl+c'], help: 'Copy', flatOnly: true, run: ({ tools }) => tools.selection.copy() },
  {
    chords: ['ctrl+x'],
    help: 'Cut',
    flatOnly: true,
    run: ({ tools: { selection } }) => [selection.copy(), selection.erase()],
  },
  {
    chords: ['ctrl+v'],
    help: 'Paste',
    flatOnly: true,
    run: ({ tools: { selection } }) => selection.carry(selection.clipboard.value),
  },
  {
    chords: ['delete', 'backspace'],
    help: "Delete the selection, or a path's last point",
    flatOnly: true,
    run: ({ tools }) => [tools.selection.erase(), tools.path.takeBack()],
  },
  { chords: ['enter'], help: 'Finish a path', flatOnly: true, run: ({ tools }) => tools.path.finish() },
  {
    chords: ['r'],
    help: 'Turn the selection or stamp',
    flatOnly: true,
    hasPriority: hasSelection,
    run: ({ tools }) => heldBy(tools).transform(turnAbout(1)),
  },
  {
    chords: ['y'],
    help: 'Flip the selection or stamp',
    flatOnly: true,
    hasPriority: hasSelection,
    run: ({ tools }) => heldBy(tools).transform(flipAlong(0)),
  },
  { chords: ['m'], help: 'Map', run: ({ viewState: { map } }) => (map.value = !map.value) },
  { chords: ['j'], help: 'Walk from the pointer, or stop', run: ({ dropIn }) => dropIn.toggle() },
  { chords: ['o'], help: 'See yourself from behind', run: ({ dropIn }) => dropIn.walk.value?.toggleBehind() },
  { chords: ['f'], help: 'Fly', run: ({ viewState: { flying } }) => (flying.value = !flying.value) },
  { chords: ['home'], help: 'See the whole world', run: ({ rig }) => rig.frame() },
  { chords: ['k'], help: 'Pause the water', run: (game) => game.optimistic.togglePause() },
  { chords: ['.'], help: 'One step', run: (game) => game.stepOnce() },
  { chords: ['n'], help: 'Mute', run: ({ sound }) => sound.toggleMute() },
  { chords: ['t'], help: 'Chat', run: ({ viewState }) => (viewState.panel.value = 'Chat') },
  {
    chords: ['?'],
    help: 'These keys',
    run: ({ viewState: { panel } }) => (panel.value = panel.value === 'Keys' ? null : 'Keys'),
  },
  {
    chords: ['escape'],
    help: 'Put down, close, get off',
    run: dismissAll,
  },
];

export function shortcutsOf(status: Status): Shortcut[] {
  return SHORTCUTS.filter(({ flatOnly }) => !(flatOnly && status.isPlanet));
}

function heldBy(tools: ToolController): ToolController['shelf' | 'selection'] {
  return tools.toolName.value === 'stamps' ? tools.shelf : tools.selection;
}

function hasSelection({ tools: { selection, toolName } }: KeyboardDeps): boolean {
  return toolName.value === 'stamps' || Boolean(selection.box.value ?? selection.load.value);
}

function dismissAll({
  viewState: { selected, spot, section, panel, palette },
  tools,
  dropIn,
  following,
}: KeyboardDeps): void {
  // A walker stays in their body if Escape has anything else to close, or has just freed the pointer.
  const { selection, path } = tools;
  const open = [selected, spot, section, panel, palette, selection.box, selection.load];
  if (!open.some(({ value }) => value) && path.points.value.length === 0 && !document.pointerLockElement) {
    dropIn.leave();
    following.stay();
  }
  tools.cancel();
  tools.selection.cancel();
  tools.path.cancel();
  tools.toolSettings.isMovingMirror.value = false;
  selected.value = spot.value = section.value = panel.value = null;
  palette.value = false;
}

export function listenToKeys(game: KeyboardDeps): void {
  const held = new Set<string>();
  const updateThrust = (): void => {
    game.rig.thrust = [...held].reduce<Vec3>((sum, code) => add(sum, MOVES[code] ?? [0, 0, 0]), [0, 0, 0]);
  };
  addEventListener('keydown', (event) => {
    if (!game.view || game.status.failure.value || belongsToControl(event)) return;
    const chord = chordOf(event);
    if (chord === 'ctrl+c' && getSelection()?.isCollapsed === false) return;
    const shortcut = shortcutsOf(game.status).find(({ chords }) => chords.includes(chord));
    const hasPriority = shortcut?.hasPriority?.(game) ?? false;
    const moves = (event.repeat && held.has(event.code)) || isMove(event, shortcut && { hasPriority });
    if (moves || shortcut) event.preventDefault();
    if (moves) held.add(event.code);
    else shortcut?.run(game);
    updateThrust();
  });
  addEventListener('keyup', (event) => {
    // A Mac sends no keyup for a key that is released while Command is down.
    if (event.key === 'Meta') held.clear();
    held.delete(event.code);
    updateThrust();
  });
  addEventListener('blur', () => {
    held.clear();
    updateThrust();
  });
}

/**
 * Whether a key press is meant for a control. A dialog takes every key, a text field every key but Escape, a button
 * Enter, and a slider or a list its navigation keys.
 */
function belongsToControl({ target, key, isComposing }: KeyboardEvent): boolean {
  if (isComposing || document.querySelector('dialog[open]')) return true;
  if (!(target instanceof HTMLElement) || key === 'Escape') return false;
  if (target.matches(TEXT_FIELDS)) return true;
  if (key === 'Enter') return target.matches('a, button, select, summary');
  return target.matches('input, select') && /^(Arrow|Home|End|Page)/.test(key);
}
