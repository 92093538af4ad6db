/** A small world with one of everything that is drawn, and the checks of its pixels, for any browser. */
import { expect } from 'vitest';
import { freezeRipples } from './effects/scene';
import { box, eventually } from './harness';
import { brightness, readColors, readPixels } from './picture';
import type { Color, Tab } from './tab';

export const SHOWROOM = { size: [48, 24, 32], terrain: 'empty' };
export const SMALL_VIEW = { viewport: { width: 320, height: 240 }, pixelRatio: 1 };

const [WHITE, BLACK, RED, GREEN, YELLOW] = ['#e8e8e8', '#181818', '#b02020', '#20b020', '#e0c020'];

export async function buildShowroom(bot) {
  const add = (low, high, color, material = 'matte') => ({
    tool: 'add',
    shape: box(low, high),
    color,
    material,
  });
  const edits = [
    add([0, 0, 0], [47, 0, 31], WHITE),
    // In front are a block of each material, and a closed white box with a green floor.
    ...['matte', 'metal', 'glow', 'glass'].map((material, i) =>
      add([2 + 9 * i, 1, 25], [7 + 9 * i, 5, 28], RED, material),
    ),
    add([32, 1, 27], [33, 3, 27], BLACK),
    add([38, 1, 22], [46, 4, 30], WHITE),
    add([39, 1, 23], [45, 1, 29], GREEN),
    { tool: 'remove', shape: box([39, 2, 23], [45, 3, 29]) },
    // Behind is a tank with a front of yellow glass, and a block of red glass under its water.
    add([2, 1, 1], [29, 8, 15], WHITE),
    { tool: 'remove', shape: box([3, 1, 2], [28, 8, 14]) },
    add([3, 1, 15], [28, 8, 15], YELLOW, 'glass'),
    add([19, 1, 3], [26, 5, 9], RED, 'glass'),
    { tool: 'flood', shape: box([3, 1, 2], [28, 6, 14]) },
    // A fountain will play before a black wall.
    add([33, 1, 1], [46, 18, 1], BLACK),
  ];
  await Promise.all(edits.map((edit) => bot.edit(edit)));
}

const POINTS = {
  matte: [5, 3.5, 29],
  metal: [14, 3.5, 29],
  metalTop: [14, 6, 27],
  matteTop: [5, 6, 27],
  glow: [23, 3.5, 29],
  glass: [30, 3.5, 29],
  core: [33, 3, 28],
  water: [10, 7, 9],
  sunkGlass: [23, 6, 6.5],
  tankFront: [10, 4.5, 16],
};

type Colors = Record<string, Color>;

interface Check {
  isSeen(colors: Colors): boolean;
  /** Hides or shows the thing that is checked. This function runs in the page. */
  setDrawn(game, drawn: boolean): void;
}

const isRed = ({ red, green, blue }: Color) => red > Math.max(green, blue) + 30;
export const isGreen = ({ red, green, blue }: Color) => green > Math.max(red, blue) + 30;
export const isSandy = ({ red, green, blue }: Color) => red > 90 && red > green && green > blue + 10;
const isBlue = ({ red, blue }: Color) => blue > red + 40;
const distance = (a: Color, b: Color) => Math.hypot(a.red - b.red, a.green - b.green, a.blue - b.blue);

export const drawSolids = ({ view }, drawn) => void (view.terrain.materials.solid.visible = drawn);
/** The shaders of the ground and the glass also sample the water, so this hides it by a cut-away at the floor. */
export const drawWater = ({ view }, drawn) => {
  const { cut } = view.sceneNodes.surface;
  if (drawn) delete cut.value;
  else Object.defineProperty(cut, 'value', { get: () => 0, set: () => undefined, configurable: true });
  if (drawn) cut.value = 0;
};
export const drawSand = ({ view }, drawn) => void (view.sand.look.material.visible = drawn);
const drawSurface = ({ view }, drawn) => void (view.water.material.visible = drawn);
export const drawGlass = ({ view }, drawn) =>
  Object.values(view.terrain.materials.glass).forEach((material) => (material.visible = drawn));
/** A voxel is drawn matte when its material is cleared from the palette's texture. */
const drawFinishes = ({ view: { terrain } }, drawn) => {
  terrain.entries.forEach((entry, i) => (terrain.palette.image.data[4 * i + 7] = drawn ? entry >> 24 : 0));
  terrain.palette.needsUpdate = true;
};

/** Checks that share a way to stop drawing share a screenshot. */
const CHECKS: Record<string, Check> = {
  'a matte block': { isSeen: ({ matte }) => isRed(matte) && matte.green < 60, setDrawn: drawSolids },
  'a metal block': {
    isSeen: ({ metal, matte, metalTop, matteTop }) =>
      isRed(metal) && distance(metal, matte) + distance(metalTop, matteTop) > 20,
    setDrawn: drawFinishes,
  },
  'a glowing block': {
    isSeen: ({ glow, matte }) => isRed(glow) && glow.red > matte.red + 40,
    setDrawn: drawFinishes,
  },
  'a glass block': { isSeen: ({ glass }) => isRed(glass), setDrawn: drawGlass },
  'glass, through water': {
    isSeen: ({ sunkGlass, water }) =>
      sunkGlass.red - sunkGlass.green > water.red - water.green + 12 && sunkGlass.green < water.green + 15,
    setDrawn: drawGlass,
  },
  'glass, before water': {
    isSeen: ({ tankFront }) => tankFront.green > tankFront.blue + 10,
    setDrawn: drawGlass,
  },
  'a black block inside glass': {
    isSeen: ({ glass, core }) => core.green < glass.green - 60,
    setDrawn: drawSolids,
  },
  water: { isSeen: ({ water }) => isBlue(water), setDrawn: drawWater },
  "the water's surface, over glass": { isSeen: ({ sunkGlass }) => isBlue(sunkGlass), setDrawn: drawSurface },
  'water, through glass': {
    isSeen: ({ tankFront }) => tankFront.green > tankFront.red + 15,
    setDrawn: drawWater,
  },
};

/** Hides the panels, which would cover most of so small a picture, and from now on renders only on request. */
export async function holdStill(tab: Tab) {
  await tab.settled();
  await tab.ask(({ view, rig }) => {
    view.animator.quietTicks = Infinity;
    // The view no longer makes room for panels.
    Object.defineProperty(rig, 'clearArea', { get: () => null, set: () => undefined });
    rig.framing = [0, 0, 1];
    rig.setAspect(innerWidth / innerHeight);
  });
  await tab.page.evaluate(() => (document.getElementById('ui').style.display = 'none'));
}

/** Expects each thing to be seen, and its check to fail while it is not drawn. */
export async function expectSeen(tab: Tab, points: Record<string, number[]>, checks: Record<string, Check>) {
  const all = Object.entries(checks);
  const colors = await readColors(tab, points);
  for (const [name, { isSeen }] of all)
    expect.soft(isSeen(colors), `${name} in ${JSON.stringify(colors)}`).toBe(true);
  for (const setDrawn of new Set(all.map(([, check]) => check.setDrawn))) {
    await tab.ask(setDrawn, false);
    const without = await readColors(tab, points);
    for (const [name, { isSeen }] of all.filter(([, check]) => check.setDrawn === setDrawn))
      expect.soft(isSeen(without), `${name}, not drawn, in ${JSON.stringify(without)}`).toBe(false);
    await tab.ask(setDrawn, true);
  }
}

export async function expectMaterials(tab: Tab) {
  await holdStill(tab);
  await tab.lookAt([24, 3, 17], [24, 40, 62]);
  await tab.ask(freezeRipples, true);
  await expectSeen(tab, POINTS, CHECKS);
  await tab.ask(freezeRipples, false);
}

export async function expectCutaway(tab: Tab) {
  const setDrawn = ({ viewState }, drawn) => void (viewState.cut.value = drawn ? 3 : null);
  await tab.ask(setDrawn, true);
  await expectSeen(
    tab,
    { floor: [42.5, 2, 26], cutAway: [40, 12, 2] },
    {
      'the floor of a closed box': { isSeen: ({ floor }) => isGreen(floor), setDrawn },
      'what is behind a wall that is cut away': {
        isSeen: ({ cutAway }) => brightness(cutAway) > 120,
        setDrawn,
      },
    },
  );
  await tab.ask(setDrawn, false);
}

export const drawMap = ({ view }, drawn) => void (view.map.mesh.material.visible = drawn);

export async function expectMap(tab: Tab) {
  await tab.ask(({ viewState }) => void (viewState.map.value = true));
  await expectSeen(
    tab,
    { tank: [10, 0, 8], land: [38, 0, 12] },
    {
      'water on the map': { isSeen: ({ tank }) => isBlue(tank) && tank.red < 110, setDrawn: drawMap },
      'land on the map': { isSeen: ({ land }) => land.green > land.blue + 15, setDrawn: drawMap },
    },
  );
  await tab.ask(({ viewState }) => void (viewState.map.value = false));
}

/** Call this last, because a page with a fountain never stops drawing. */
export async function expectParticles(tab: Tab, bot) {
  await tab.lookAt([40, 8, 6], [40, 9, 21]);
  await bot.place({ kind: 'fountain', at: [40, 1, 6], speed: 16, lean: 0 });
  const brightPixels = async () => {
    const { jet } = await readPixels(tab, { jet: [40.5, 9, 6.5] }, 20);
    return jet.filter((pixel) => brightness(pixel) > 90).length;
  };
  await eventually(brightPixels).toBeGreaterThan(50);
  await tab.ask(({ view }) => void (view.particles.mesh.material.visible = false));
  expect(await brightPixels()).toBe(0);
}
