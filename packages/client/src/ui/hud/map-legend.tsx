import type { JSX } from 'preact';
import type { CameraRig } from '../../camera/camera-rig';
import { BED_COLORS, DEPTH_COLORS, DUNE_COLORS, HEIGHT_COLORS } from '../../render/map/map-colors';
import { type LayerLegend, MAP_LAYERS, type MapLayerName } from '../../render/map/map-layers';
import type { Legend } from '../../render/map/map';
import type { WorldView } from '../../render/world-view';
import { formatNumber, roundStep, type Units } from '../../text/units';
import { Card, Choice, Facts, Ramp, usePolled } from '../widgets/controls';
import { FloodKey, type FloodKeyDeps } from './flood-key';

export interface MapLegendDeps extends FloodKeyDeps {
  readonly units: Units;
  readonly view: WorldView | null;
  readonly rig: Pick<CameraRig, 'pixelSize'>;
}

/** The scale bar is at least this many pixels long. */
const BAR_PIXELS = 60;

const CHOICES = {
  heights: 'Heights',
  ...Object.fromEntries(Object.entries(MAP_LAYERS).map(([name, { label }]) => [name, label])),
  flood: 'Flood',
} as Record<'heights' | 'flood' | MapLayerName, string>;

export function MapLegend({ game }: { game: MapLegendDeps }): JSX.Element | null {
  const { units, rig, viewState } = game;
  const pixelSize = usePolled(() => rig.pixelSize, 150) ?? 1;
  if (!game.view) return null;
  const [heights, layer] = [game.view.map.legend.value, game.view.map.layer.legend.value];
  const { grid, spec } = game.view.world;
  const { planet } = spec;
  // A planet's map is four faces wide, and true to scale along the equator.
  const metresAcross = planet ? (Math.PI * planet.radius) / (2 * grid.faceSize[0]) : units.metresPerColumn;
  const barMetres = roundStep(BAR_PIXELS * pixelSize * metresAcross);
  return (
    <Card title="Map" onClose={() => (viewState.map.value = false)}>
      <Choice
        label="What the map shows"
        value={viewState.mapLayer.value}
        options={CHOICES}
        onChoose={(name) => (viewState.mapLayer.value = name)}
      />
      {viewState.mapLayer.value === 'flood' ? (
        <FloodKey game={game} world={game.view.world} />
      ) : layer ? (
        <LayerKey {...layer} />
      ) : (
        <HeightKey {...heights} showsDepth={!(planet && viewState.rise.value)} />
      )}
      <p class="quiet">
        North is up. A contour every {formatNumber(heights.contourStep)} m, and every fifth is bold.
        {planet && ' The grid is of 30°, and the scale holds at the equator.'}
      </p>
      <p class="scale-bar quiet" style={{ width: barMetres / metresAcross / pixelSize }}>
        {units.formatLength(barMetres / units.metresPerColumn)}
      </p>
    </Card>
  );
}

function HeightKey({ bed, low, high, hasSand, showsDepth }: Legend & { showsDepth: boolean }): JSX.Element {
  const inMetres = (...heights: number[]): string[] =>
    heights.map((metres) => `${formatNumber(Math.round(metres), 5)} m`);
  return (
    <>
      <Ramp colors={HEIGHT_COLORS} labels={inMetres(low, (low + high) / 2, high)} />
      {bed < low && <Ramp colors={BED_COLORS} labels={[...inMetres(bed), 'dry sea bed', ...inMetres(low)]} />}
      {hasSand && (
        <Ramp colors={DUNE_COLORS} labels={[...inMetres(bed), 'bare sand (dotted)', ...inMetres(high)]} />
      )}
      {showsDepth && <Ramp colors={DEPTH_COLORS} labels={['shallow water', 'deep']} />}
    </>
  );
}

function LayerKey({ layer, labels, facts }: LayerLegend): JSX.Element {
  return (
    <>
      <Ramp colors={layer.colors} labels={labels} />
      <Facts facts={facts} />
      <p class="quiet">{layer.caption}</p>
    </>
  );
}
