import { Vector2 } from 'three/webgpu';
import type { CameraRig } from '../camera/camera-rig';
import type { ToolController } from '../tools/tool-controller';
import { TOOLS } from '../tools/tools';

/** A press that moves further than this many pixels is a drag and not a click. */
const CLICK_SLOP = 6;
/**
 * How long a touch waits for a second finger. The fingers of a pinch never land together, and the first must not dig.
 */
const SECOND_FINGER_MS = 250;
const SECOND_FINGER_SLOP = 14;

/**
 * Sends the left button, or one finger, to the tool. All other input moves the camera, and so does a drag that the tool
 * cannot use.
 */
export function listenToPointer(element: HTMLElement, rig: CameraRig, tools: ToolController): void {
  const at = (event: PointerEvent): Vector2 => new Vector2(event.clientX, event.clientY);
  let click: { at: Vector2; picks: boolean } | null = null;
  let finger: { at: Vector2; timer: number } | null = null;
  const forgetFinger = (): void => {
    clearTimeout(finger?.timer);
    finger = null;
  };
  const commitFinger = (): void => {
    if (finger) tools.press(finger.at);
    forgetFinger();
  };
  const cancel = (): void => {
    click = null;
    rig.isPressed = false;
    forgetFinger();
    tools.cancel();
  };
  let latest: Vector2 | null = null;
  const hover = (pointer: Vector2 | null): void => {
    tools.move((latest = pointer));
    if (pointer) void rig.readSeaAt(pointer).then((changed) => changed && tools.move(latest));
  };

  // This listens in the capture phase, so that it runs before the camera's controls.
  element.addEventListener(
    'pointerdown',
    (event) => {
      cancel();
      rig.isPressed = true;
      // A finger has not hovered, so this is the first chance to learn where the sea is under it.
      if (event.isPrimary) hover(at(event));
      // Ctrl with the left button is a Mac's right button.
      const forTool = event.isPrimary && event.button === 0 && !event.shiftKey && !event.ctrlKey;
      const drags = forTool && !event.altKey && tools.wouldDrag(at(event));
      rig.lendPrimary(!drags);
      if (!drags) click = forTool ? { at: at(event), picks: event.altKey } : null;
      else if (event.pointerType !== 'touch') tools.press(at(event));
      else finger = { at: at(event), timer: window.setTimeout(commitFinger, SECOND_FINGER_MS) };
    },
    { capture: true },
  );
  element.addEventListener('pointermove', (event) => {
    if (!event.isPrimary) return;
    if (click && click.at.distanceTo(at(event)) > CLICK_SLOP) click = null;
    if (finger && finger.at.distanceTo(at(event)) > SECOND_FINGER_SLOP) commitFinger();
    hover(at(event));
  });
  addEventListener('pointerup', () => {
    rig.isPressed = false;
    commitFinger();
    tools.release();
    if (click) tools.click(click.at, click.picks ? TOOLS.pick : undefined);
    click = null;
  });
  element.addEventListener('pointerleave', (event) => {
    // Lifting a finger fires this event too, but what the finger measured should stay on screen.
    if (event.pointerType !== 'touch' || tools.toolName.value !== 'measure') hover(null);
  });
  for (const type of ['pointercancel', 'blur']) addEventListener(type, cancel);

  // A pinch that starts on a panel would zoom the page. A trackpad's arrives as the wheel with Ctrl; Safari's as a gesture.
  addEventListener('wheel', (event) => event.ctrlKey && event.preventDefault(), { passive: false });
  addEventListener('gesturestart', (event) => event.preventDefault());
}
