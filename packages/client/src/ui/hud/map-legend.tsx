import type { JSX } from 'preact';
import type { CameraRig } from '../../camera/camera-rig';
import { BED_COLORS, DEPTH_COLORS, HEIGHT_COLORS } from '../../render/map/map-colors';
import type { WorldView } from '../../render/world-view';
import type { ViewState } from '../../state/view-state';
import { formatNumber, roundStep, type Units } from '../../text/units';
import { Card, Ramp, usePolled } from '../widgets/controls';

export interface MapLegendDeps {
  readonly viewState: ViewState;
  readonly units: Units;
  readonly view: WorldView | null;
  readonly rig: Pick<CameraRig, 'pixelSize'>;
}

/** The scale bar is at least this many pixels long. */
const BAR_PIXELS = 60;

export function MapLegend({ game }: { game: MapLegendDeps }): JSX.Element | null {
  const { units, rig } = game;
  const pixelSize = usePolled(() => rig.pixelSize, 150) ?? 1;
  if (!game.view) return null;
  const { bed, low, high, contourStep } = game.view.map.legend.value;
  const { grid, spec } = game.view.world;
  const { planet } = spec;
  // A planet's map is four faces wide, and true to scale along the equator.
  const metresAcross = planet ? (Math.PI * planet.radius) / (2 * grid.faceSize[0]) : units.metresPerColumn;
  const barMetres = roundStep(BAR_PIXELS * pixelSize * metresAcross);
  const inMetres = (...heights: number[]): string[] =>
    heights.map((metres) => `${formatNumber(Math.round(metres), 5)} m`);
  return (
    <Card title="Map" onClose={() => (game.viewState.map.value = false)}>
      <Ramp colors={HEIGHT_COLORS} labels={inMetres(low, (low + high) / 2, high)} />
      {bed < low && <Ramp colors={BED_COLORS} labels={[...inMetres(bed), 'dry sea bed', ...inMetres(low)]} />}
      {!(planet && game.viewState.rise.value) && (
        <Ramp colors={DEPTH_COLORS} labels={['shallow water', 'deep']} />
      )}
      <p class="quiet">
        North is up. A contour every {formatNumber(contourStep)} m, and every fifth is bold.
        {planet && ' The grid is of 30°, and the scale holds at the equator.'}
      </p>
      <p class="scale-bar quiet" style={{ width: barMetres / metresAcross / pixelSize }}>
        {units.formatLength(barMetres / units.metresPerColumn)}
      </p>
    </Card>
  );
}
