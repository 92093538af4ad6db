import type { Gate } from '@spillway/shared/fixtures/gate';
import { MeshBasicMaterial } from 'three/webgpu';
import { expect, test } from 'vitest';
import { GateCrest } from './gate-crest';

test('the crest slides ahead of a rising gate and behind a falling one, and hides at rest', () => {
  const gate: Gate = {
    kind: 'gate',
    box: [
      [0, 0, 0],
      [4, 5, 0],
    ],
    height: 3,
    layersPerSecond: 2,
  };
  const crest = new GateCrest(gate, new MeshBasicMaterial());
  const shownAfter = (changes: Partial<Gate>, elapsedMs: number): number | null => {
    crest.follow({ ...gate, ...changes }, elapsedMs);
    return crest.mesh.visible ? crest.mesh.position.y : null;
  };
  expect(shownAfter({}, 250)).toBeNull();
  expect(shownAfter({ target: 6 }, 250)).toBe(3.5);
  expect(shownAfter({ target: 6 }, 1000)).toBe(4);
  expect(shownAfter({ height: 4 }, 250)).toBeNull();
  expect(shownAfter({ height: 3, target: 0 }, 125)).toBe(3.75);
  expect(shownAfter({}, 1000)).toBeNull();
});
