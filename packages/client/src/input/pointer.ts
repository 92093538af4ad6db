import { Vector2 } from 'three/webgpu';
import type { Brush } from './brush';
import type { CameraRig } from './camera-rig';

/** The left button works the brush. Where it has nothing to work on, and with any other button, it is the camera's. */
export function listenToPointer(element: HTMLElement, rig: CameraRig, brush: Brush): void {
  const at = (event: PointerEvent): Vector2 => new Vector2(event.clientX, event.clientY);

  // Captured on the way down, so that this decides before the camera's controls hear of it.
  element.addEventListener(
    'pointerdown',
    (event) => {
      brush.release();
      const forBrush = event.isPrimary && event.button === 0 && !event.shiftKey;
      rig.lendPrimary(!(forBrush && brush.press(at(event))));
    },
    { capture: true },
  );
  element.addEventListener('pointermove', (event) => {
    if (event.isPrimary) brush.move(at(event));
  });
  element.addEventListener('pointerleave', () => brush.move(null));
  for (const type of ['pointerup', 'pointercancel', 'blur']) addEventListener(type, () => brush.release());
}
