import type { JSX } from 'preact';
import type { Game } from '../app/game';
import { formatNumber } from '../app/measures';
import { RISE_COLORS } from '../view/map-colors';
import { Card, Ramp } from './controls';

export function RiseLegend({ game }: { game: Game }): JSX.Element | null {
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
