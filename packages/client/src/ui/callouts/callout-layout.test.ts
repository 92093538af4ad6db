import { seededRandom } from '@spillway/shared/mix';
import { expect, test } from 'vitest';
import { placeCallouts } from './callout-layout';

const SCREEN = { x: 0, y: 0, width: 390, height: 640 };

const pin = (x, y, more = {}) => ({
  spot: { x, y },
  width: 44,
  height: 44,
  reach: 120,
  moves: false,
  ...more,
});
const sharedLength = (a, b, at, size) => Math.min(a[at] + a[size], b[at] + b[size]) - Math.max(a[at], b[at]);
const meet = (a, b) => sharedLength(a, b, 'x', 'width') >= 0 && sharedLength(a, b, 'y', 'height') >= 0;

test('a lone label stands just over its spot, and beside it at the top of the screen', () => {
  const [free, high] = placeCallouts([pin(200, 300), pin(200, 30)], SCREEN, []);
  expect(free).toMatchObject({ x: 178, y: 246 });
  expect(high.y + 22).toBeCloseTo(30);
});

test('in any crowd no label covers another, a panel or a spot, or leaves the screen', () => {
  const panels = [{ x: 8, y: 480, width: 374, height: 150 }];
  const random = seededRandom(1);
  for (let round = 0; round < 60; round++) {
    const spread = 20 + 6 * round;
    const requests = Array.from({ length: 12 }, () =>
      pin(195 + spread * (random() - 0.5), 300 + spread * (random() - 0.5), {
        width: random() < 0.3 ? 150 : 44,
      }),
    );
    const placed = placeCallouts(requests, SCREEN, panels).filter(Boolean);
    const spots = requests.map(({ spot }) => ({ ...spot, width: 0, height: 0 }));
    expect(placed.length).toBeGreaterThanOrEqual(7);
    for (const label of placed) {
      expect([...placed, ...panels, ...spots].filter((other) => meet(label, other))).toEqual([label]);
      expect(sharedLength(label, SCREEN, 'x', 'width')).toBeCloseTo(label.width);
      expect(sharedLength(label, SCREEN, 'y', 'height')).toBeCloseTo(label.height);
    }
  }
});

test('six fixtures on one spot all get a pin, and one under a panel gets none', () => {
  const requests = [...Array(6).fill(pin(200, 300)), pin(200, 490)];
  const placed = placeCallouts(requests, SCREEN, [{ x: 0, y: 480, width: 390, height: 160 }]);
  expect(placed.map(Boolean)).toEqual([...Array(6).fill(true), false]);
});

test('a label leaves a fingertip of room round the ground that a hint asks for', () => {
  const finger = { x: 185, y: 255, width: 30, height: 30 };
  const coversFinger = (targets) => meet(placeCallouts([pin(200, 300)], SCREEN, [], targets)[0], finger);
  expect([coversFinger([]), coversFinger([{ x: 200, y: 270 }])]).toEqual([true, false]);
});

test('of two gates, one behind the other, the further has the higher label', () => {
  const [far, near] = placeCallouts(
    [pin(195, 300, { width: 150 }), pin(190, 312, { width: 150 })],
    SCREEN,
    [],
  );
  expect(far.y).toBeLessThan(near.y);
});

test('a class that looks at one spot shows a few names, and not a heap', () => {
  const tags = Array(32).fill(pin(200, 300, { width: 90, height: 21, reach: 10, moves: true }));
  const shown = placeCallouts(tags, SCREEN, []).filter(Boolean).length;
  expect(shown).toBeGreaterThan(1);
  expect(shown).toBeLessThan(6);
});

test('a boat that sails past does not move a gate’s pin, and its own does not flicker', () => {
  const gate = pin(200, 300, { width: 150 });
  const [alone] = placeCallouts([gate], SCREEN, []);
  const slots = [];
  for (let i = 0; i < 400; i++) {
    const boat = pin(200, 180 + i / 2 + (i % 2), { moves: true, slot: slots.at(-1) });
    const placed = placeCallouts([gate, boat], SCREEN, []);
    expect(placed[0]).toEqual(alone);
    slots.push(placed[1].slot);
  }
  expect(slots.filter((slot, i) => i > 0 && slot !== slots[i - 1]).length).toBeLessThan(10);
});
