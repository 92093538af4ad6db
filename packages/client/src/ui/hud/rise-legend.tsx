import type { JSX } from 'preact';
import { RISE_COLORS } from '../../render/map/map-colors';
import type { WorldView } from '../../render/world-view';
import type { Status } from '../../state/status';
import { formatNumber } from '../../text/units';
import { Card, Ramp } from '../widgets/controls';

export interface RiseLegendDeps {
  readonly status: Status;
  readonly view: WorldView | null;
}

export function RiseLegend({ game }: { game: RiseLegendDeps }): JSX.Element | null {
  const legend = game.status.spec.value && game.view?.sceneNodes.rise?.legend.value;
  if (!legend) return null;
  const range = formatNumber(legend.range);
  return (
    <Card title="Rise and fall">
      <Ramp colors={RISE_COLORS} labels={[`−${range} m`, '0', `+${range} m`]} />
      <p class="quiet">
        The sea’s level since the start (h_OQ). A line every {formatNumber(legend.lineStep)} m.
      </p>
    </Card>
  );
}
