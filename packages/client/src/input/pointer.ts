import { Vector2 } from 'three/webgpu';
import type { Brush } from './brush';
import type { CameraRig } from './camera-rig';

/** In pixels. A press that strays further is a drag. */
const CLICK_SLOP = 6;

/** The left button works the brush. Where it has nothing to work on, and with any other button, it is the camera's. */
export function listenToPointer(element: HTMLElement, rig: CameraRig, brush: Brush): void {
  const at = (event: PointerEvent): Vector2 => new Vector2(event.clientX, event.clientY);
  let clickAt: Vector2 | null = null;

  // Captured on the way down, so that this decides before the camera's controls hear of it.
  element.addEventListener(
    'pointerdown',
    (event) => {
      brush.release();
      const forBrush = event.isPrimary && event.button === 0 && !event.shiftKey;
      const stroking = forBrush && brush.press(at(event));
      clickAt = forBrush && !stroking ? at(event) : null;
      rig.lendPrimary(!stroking);
    },
    { capture: true },
  );
  element.addEventListener('pointermove', (event) => {
    if (!event.isPrimary) return;
    if (clickAt && clickAt.distanceTo(at(event)) > CLICK_SLOP) clickAt = null;
    brush.move(at(event));
  });
  element.addEventListener('pointerup', () => {
    if (clickAt) brush.click(clickAt);
    clickAt = null;
  });
  element.addEventListener('pointerleave', (event) => {
    // A finger that lifts has not gone away: what it measured stays on show.
    if (event.pointerType !== 'touch' || brush.tool.edit) brush.move(null);
  });
  for (const type of ['pointerup', 'pointercancel', 'blur']) addEventListener(type, () => brush.release());
}
