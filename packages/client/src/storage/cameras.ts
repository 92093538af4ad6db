import { hashWords } from '@spillway/shared/mix';
import type { Pose } from '../camera/controls';
import { storedSignal } from './local-storage';

const MAX_POSES = 30;

const poses = storedSignal<[world: number, pose: Pose][]>('cameras', []);

/** Returns a hash of the link's secret, so that the stored key cannot be used to open the world. */
function keyOf(link: string): number {
  return hashWords(new TextEncoder().encode(new URL(link).hash));
}

export function recallCamera(link: string): Pose | undefined {
  return new Map(poses.value).get(keyOf(link));
}

export function rememberCamera(link: string, pose: Pose): void {
  if (String(recallCamera(link)) === String(pose)) return;
  const others = poses.value.filter(([world]) => world !== keyOf(link));
  poses.value = [...others.slice(1 - MAX_POSES), [keyOf(link), pose]];
}
