import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { CameraRig } from '../../camera/camera-rig';

/** An empty element that the style sheet lays over the part of the page where the world should be seen. */
export function ClearArea({ rig }: { rig: CameraRig }): JSX.Element {
  const area = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const observer = new ResizeObserver(([{ target }]) => (rig.clearArea = target.getBoundingClientRect()));
    observer.observe(area.current as HTMLElement);
    return () => observer.disconnect();
  }, []);
  return <div ref={area} class="clear-area" />;
}
