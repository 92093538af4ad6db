import { coordinatesOf } from '@spillway/shared/angles';
import { bindingOf, sandDepthOf } from '@spillway/shared/sand/layer';
import type { Replica } from '@spillway/shared/sync/replica/replica';
import { GROUND_KINDS } from '@spillway/shared/voxels/ground-kinds';
import { kindOf } from '@spillway/shared/water/slots';
import { ONE } from '@spillway/shared/water/units';
import { tileOf } from '@spillway/shared/world/grid';
import { fillAt } from '@spillway/shared/world/start-bed';
import type { JSX } from 'preact';
import type { Engine } from '../../engine/engine';
import { decodeTexel, texelOf } from '../../engine/surface';
import type { WorldView } from '../../render/world-view';
import type { Status } from '../../state/status';
import type { ViewState } from '../../state/view-state';
import { formatLatitude, formatLongitude, type Units } from '../../text/units';
import { SAND_NAMES } from '../../text/sand';
import type { ToolController } from '../../tools/tool-controller';
import { Card, Facts, usePolled } from '../widgets/controls';

export interface ProbeDeps {
  readonly status: Status;
  readonly viewState: ViewState;
  readonly units: Units;
  readonly view: WorldView | null;
  readonly replica: Pick<Replica<Engine>, 'world' | 'isStale'>;
  readonly tools: Pick<ToolController, 'aim'>;
}

async function measure({ tools, replica, units }: ProbeDeps): Promise<Record<string, string> | null> {
  const { world } = replica;
  const cell = tools.aim.value?.air;
  if (!world || !cell || !world.grid.contains(cell[0], 0, cell[2])) return null;
  const column = world.grid.columnAt(cell[0], cell[2]);
  const basin = world.basins.basinOver(column, cell[1]);
  const isStale = replica.isStale(tileOf(column));
  const ofWater = (text: string): string => (isStale ? 'updating…' : text);
  const { level, floor, velocity } = decodeTexel(await world.water.readTexel(texelOf(world.basins, basin)));
  const kind = GROUND_KINDS[kindOf(world.basins.shape[basin])];
  const sand = world.water.sand[basin];
  const fill = basin === column ? Number((fillAt(world, column) / ONE).toFixed(3)) : 0;
  const place = world.grid.globe && coordinatesOf(world.grid.globe.rayOf(column));
  return {
    ...(place && { Place: `${formatLatitude(place[0])}, ${formatLongitude(place[1])}` }),
    Ground: units.formatHeight(floor),
    ...(sand !== 0
      ? { 'Made of': SAND_NAMES[bindingOf(sand)], Sand: ofWater(units.formatDepth(sandDepthOf(sand) / ONE)) }
      : kind !== 'plain' && { 'Made of': kind }),
    ...(fill !== 0 && { [fill > 0 ? 'Filled by' : 'Cut by']: ofWater(units.formatDepth(Math.abs(fill))) }),
    Depth: ofWater(units.formatDepth(level - floor)),
    Speed: ofWater(units.formatSpeed(Math.hypot(...velocity))),
    'Above its start (h_OQ)': ofWater(units.formatDepth(level - world.startLevels[column] / ONE)),
  };
}

/** The Measure card. It shows the ground and water under the pointer, and what drains to the spot that was clicked. */
export function Probe({ game }: { game: ProbeDeps }): JSX.Element {
  const { units, viewState } = game;
  const facts = usePolled(() => measure(game), 150);
  const watershed = game.view?.watershed.value;
  return (
    <Card title="Measure">
      {facts ? <Facts facts={facts} /> : <p class="quiet">Point at the ground or the water.</p>}
      {facts && game.status.spec.value?.scale && !units.isReal && (
        <p class="quiet">Lengths are true. Time is the sandbox’s own, and much faster than life.</p>
      )}
      {watershed ? (
        <>
          <p class="key catchment">{units.formatArea(watershed.catchment.length)} drains to the spot</p>
          <p class="key course">
            {units.formatLength(watershed.course.length - 1)} from there to the{' '}
            {game.status.isPlanet ? 'sea' : 'edge'}
          </p>
          <button class="plain" onClick={() => (viewState.spot.value = null)}>
            Clear
          </button>
        </>
      ) : (
        <p class="quiet">Click a valley to see the land that drains to it.</p>
      )}
    </Card>
  );
}
