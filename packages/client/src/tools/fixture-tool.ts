import type { Fixture, FixtureKind } from '@spillway/shared/fixtures/fixture';
import type { Vec3 } from '@spillway/shared/vector';
import { viewOfKind } from '../fixtures/kinds';
import { type Aim, type Gesture, type Preview, spotPreview, type Tool, type ToolContext } from './tool';

/** The fixtures that a kind's tool would place at an aim. */
export function fixturesAt(
  kind: FixtureKind,
  { voxels, toolSettings, game }: ToolContext,
  aim: Aim | null,
): Fixture[] {
  if (!aim || !voxels.grid.contains(...aim.air)) return [];
  const placed = game.view?.world.fixtures ?? new Map();
  return viewOfKind({ kind }).make(aim.air, voxels, toolSettings.gateHeight.value, game.units, placed);
}

/** The tool that places a kind of fixture. */
export function fixtureTool(kind: FixtureKind): Tool {
  const view = viewOfKind({ kind });
  const { label, help, icon } = view;
  if (view.hasTwoEnds) {
    return {
      ...{ label, help, icon, tint: '#ffffff', options: ['twoEnds'] },
      hover: ({ toolSettings }, { air }) => endsPreview(toolSettings.firstEnd.value ?? air, air),
      press: (tools, aim) => chooseEnds(tools, aim, fixturesAt(kind, tools, aim)),
    };
  }
  return {
    label,
    help,
    icon,
    tint: '#ffffff',
    options: view.hasHeight ? ['gateHeight'] : [],
    hover(tools, aim) {
      const outlines = fixturesAt(kind, tools, aim).flatMap((each) =>
        view.box ? [{ box: view.box(each) }] : [],
      );
      return outlines.length > 0 ? { outlines } : spotPreview(tools, aim);
    },
    click: (tools, aim) => place(tools, fixturesAt(kind, tools, aim)),
  };
}

function place(tools: ToolContext, fixtures: Fixture[]): void {
  const { optimistic, viewState } = tools.game;
  const stroke = tools.beginStroke();
  for (const fixture of fixtures) {
    const { waitingId, id } = optimistic.place(fixture, stroke);
    viewState.selected.value = waitingId;
    void id.then((given) => {
      if (viewState.selected.value === waitingId) viewState.selected.value = given;
    });
  }
}

/** Places a fixture from the press to the release. A press that does not move is one end, and the next is the other. */
function chooseEnds(tools: ToolContext, aim: Aim, fixtures: Fixture[]): Gesture {
  const { firstEnd } = tools.toolSettings;
  const at = firstEnd.peek() ?? aim.air;
  let to = aim.air;
  return {
    move(aim) {
      if (aim && tools.voxels.grid.contains(...aim.air)) to = aim.air;
    },
    preview: () => endsPreview(at, to),
    end() {
      if (fixtures.length === 0) return;
      // A finger that slips by a cell has not dragged.
      const isApart = at.some((value, axis) => Math.abs(value - to[axis]) > 1);
      firstEnd.value = isApart ? null : to;
      if (isApart)
        place(
          tools,
          fixtures.map((fixture) => ({ ...fixture, at, to })),
        );
    },
  };
}

function endsPreview(at: Vec3, to: Vec3): Preview {
  const ends = [at, to].map((sphere) => ({ sphere, radius: 1 }));
  return { outlines: at === to ? [ends[0]] : [...ends, { line: [at, to], radius: 0 }] };
}
