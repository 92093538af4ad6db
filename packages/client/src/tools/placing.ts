import type { Fixture, FixtureKind } from '@spillway/shared/fixtures/fixture';
import { viewOfKind } from '../fixtures/kinds';
import type { Hands } from './hands';
import { type Aim, spotPreview, type Tool } from './tool';

/** The tool that places a kind of fixture. */
export function placer(kind: FixtureKind): Tool {
  const view = viewOfKind({ kind });
  const { label, help, icon } = view;
  const fixturesAt = ({ voxels, kit }: Hands, aim: Aim | null): Fixture[] =>
    aim && voxels.grid.contains(...aim.air) ? view.make(aim.air, voxels, kit.gateHeight.value) : [];
  return {
    label,
    help,
    icon,
    tint: '#ffffff',
    options: view.hasHeight ? ['gateHeight'] : [],
    hover(hands, aim) {
      const outlines = fixturesAt(hands, aim).flatMap((each) => (view.box ? [{ box: view.box(each) }] : []));
      return outlines.length > 0 ? { outlines } : spotPreview(hands, aim);
    },
    click(hands, aim) {
      const { dials, outlook } = hands.game;
      const stroke = hands.beginStroke();
      for (const fixture of fixturesAt(hands, aim)) {
        const { waitingId, id } = dials.place(fixture, stroke);
        outlook.selected.value = waitingId;
        void id.then((given) => {
          if (outlook.selected.value === waitingId) outlook.selected.value = given;
        });
      }
    },
  };
}
