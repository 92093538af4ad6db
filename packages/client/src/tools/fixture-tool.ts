import type { Fixture, FixtureKind } from '@spillway/shared/fixtures/fixture';
import { viewOfKind } from '../fixtures/kinds';
import { type Aim, spotPreview, type Tool, type ToolContext } from './tool';

/** The tool that places a kind of fixture. */
export function fixtureTool(kind: FixtureKind): Tool {
  const view = viewOfKind({ kind });
  const { label, help, icon } = view;
  const fixturesAt = ({ voxels, toolSettings, game }: ToolContext, aim: Aim | null): Fixture[] =>
    aim && voxels.grid.contains(...aim.air)
      ? view.make(aim.air, voxels, toolSettings.gateHeight.value, game.units)
      : [];
  return {
    label,
    help,
    icon,
    tint: '#ffffff',
    options: view.hasHeight ? ['gateHeight'] : [],
    hover(tools, aim) {
      const outlines = fixturesAt(tools, aim).flatMap((each) => (view.box ? [{ box: view.box(each) }] : []));
      return outlines.length > 0 ? { outlines } : spotPreview(tools, aim);
    },
    click(tools, aim) {
      const { optimistic, viewState } = tools.game;
      const stroke = tools.beginStroke();
      for (const fixture of fixturesAt(tools, aim)) {
        const { waitingId, id } = optimistic.place(fixture, stroke);
        viewState.selected.value = waitingId;
        void id.then((given) => {
          if (viewState.selected.value === waitingId) viewState.selected.value = given;
        });
      }
    },
  };
}
