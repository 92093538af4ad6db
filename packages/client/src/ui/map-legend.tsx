import type { JSX } from 'preact';
import type { Game } from '../app/game';
import { formatNumber, roundStep } from '../app/measures';
import { DEPTH_COLORS, HEIGHT_COLORS } from '../view/map-colors';
import { Card, usePolled } from './controls';

/** The scale bar is at least this many pixels long. */
const BAR_PIXELS = 60;

export function MapLegend({ game }: { game: Game }): JSX.Element | null {
  const { measures, rig } = game;
  const pixelSize = usePolled(() => rig.pixelSize, 150) ?? 1;
  if (!game.view) return null;
  const { low, high, contourStep } = game.view.map.legend.value;
  const barColumns = roundStep(BAR_PIXELS * pixelSize * measures.metresPerColumn) / measures.metresPerColumn;
  const ramp = (colors: string[], labels: string[]): JSX.Element => (
    <div>
      <div class="ramp" style={{ background: `linear-gradient(to right, ${colors.join()})` }} />
      <div class="row spread quiet">
        {labels.map((label) => (
          <span key={label}>{label}</span>
        ))}
      </div>
    </div>
  );
  return (
    <Card title="Map">
      {ramp(
        HEIGHT_COLORS,
        [low, (low + high) / 2, high].map((metres) => `${formatNumber(Math.round(metres), 5)} m`),
      )}
      {ramp(DEPTH_COLORS, ['shallow water', 'deep'])}
      <p class="quiet">
        North is up. A contour every {formatNumber(contourStep)} m, and every fifth is bold.
      </p>
      <p class="scale-bar quiet" style={{ width: barColumns / pixelSize }}>
        {measures.formatLength(barColumns)}
      </p>
    </Card>
  );
}
