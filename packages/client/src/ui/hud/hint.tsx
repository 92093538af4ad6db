import { CHALLENGE_CATALOG } from '@spillway/shared/challenges/levels/catalog';
import { CATALOG, type CatalogEntry } from '@spillway/shared/terrain/generators/catalog';
import type { JSX } from 'preact';
import { Vector3 } from 'three/webgpu';
import type { BodyState } from '../../body/body-state';
import type { CameraRig } from '../../camera/camera-rig';
import { bestStars } from '../../challenges/stars';
import { StartButton } from '../../challenges/start-button';
import { playerName } from '../../session/identity';
import type { Status } from '../../state/status';
import type { ViewState } from '../../state/view-state';
import type { ToolController } from '../../tools/tool-controller';
import { editOwnName } from '../panels/people-panel';
import { Card } from '../widgets/controls';
import { panelState } from '../widgets/panel-state';

export interface HintDeps {
  readonly status: Status;
  readonly viewState: ViewState;
  readonly body: Pick<BodyState, 'isIn'>;
  readonly rig: Pick<CameraRig, 'locate'>;
  readonly tools: Pick<ToolController, 'size' | 'strokesMade'>;
}

const IMPORTED = {
  title: 'Make it rain',
  text: 'Open Water and start a storm, or hold Pour over a summit. The rivers find their own way.',
};

const MODEL = {
  title: 'Get it wet',
  text: 'Choose Pour and hold it over the model, or Place a Spring on it.',
};

const DRAGS = {
  flat: {
    mouse: 'Right-drag turns, Shift-drag moves, and the wheel zooms.',
    touch: 'Drag the sky to turn. Two fingers move and zoom.',
  },
  planet: {
    mouse: 'Right-drag rolls the globe, the wheel takes you down to the ground, and Shift-drag looks round.',
    touch: 'Two fingers roll the globe, and pinch down to the ground.',
  },
};

/** The hint disappears after this many strokes. */
const STROKES_TO_LEARN = 4;

/** Returns the hint for a world, which depends on the generator that made it. */
function hintOf(status: Status): CatalogEntry['hint'] {
  const generator = status.spec.value?.origin.generator;
  return (
    Object.entries(CATALOG).find(([name]) => name === generator)?.[1].hint ??
    (status.isPlanet ? CATALOG.planet.hint : generator === 'model' ? MODEL : IMPORTED)
  );
}

/**
 * Returns the spot that the hint asks the player to click, as fractions of the canvas, or null if none is on screen.
 */
export function locateHintTarget(game: HintDeps): { x: number; y: number } | null {
  const { target } = hintOf(game.status);
  return target ? game.rig.locate(new Vector3(...target).multiply(new Vector3(...game.tools.size))) : null;
}

export function Hint({ game, hidden }: { game: HintDeps; hidden: boolean }): JSX.Element | null {
  const dismissed = panelState('hint dismissed', false);
  if (game.status.whyDenied('edit')) return null;
  if (hidden || dismissed.value || game.body.isIn.value) return null;
  const { title, text, leadsTo } = hintOf(game.status);
  const strokes = game.tools.strokesMade.value;
  if (leadsTo && strokes > 0 && !bestStars.value[leadsTo]) {
    const { title, about } = CHALLENGE_CATALOG[leadsTo];
    return (
      <Card title="Could you stop a flood?" onClose={() => (dismissed.value = true)}>
        <p>{about} Build on a budget, release the water, and win up to three stars.</p>
        <StartButton challenge={leadsTo} text={`Play “${title}”`} />
      </Card>
    );
  }
  if (strokes >= STROKES_TO_LEARN) return null;
  const drags = game.status.isPlanet ? DRAGS.planet : DRAGS.flat;
  return (
    <Card title={title} onClose={() => (dismissed.value = true)}>
      <p>{text}</p>
      <p class="quiet mouse-only">{drags.mouse} J drops you in to walk.</p>
      <p class="quiet touch-only">{drags.touch} Walk is in the menu.</p>
      {game.status.permissions.value?.role === 'edit' && (
        <p class="quiet">
          You are <bdi>{playerName.value}</bdi>.{' '}
          <button class="inline" onClick={() => editOwnName(game.viewState)}>
            Change your name
          </button>
        </p>
      )}
    </Card>
  );
}
