import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { ChallengeCard, type ChallengeCardDeps } from '../../challenges/challenge-card';
import type { ToolController } from '../../tools/tool-controller';
import { FixturePanel, type FixturePanelDeps } from '../panels/fixture-panel';
import { PalettePanel, type PalettePanelDeps } from '../panels/palette-panel';
import { StreamTablePanel, type StreamTablePanelDeps } from '../panels/stream-table-panel';
import { Hint, type HintDeps } from './hint';
import type { MapLegendDeps } from './map-legend';
import { MenuPanel, type MenuPanelDeps } from './menu';
import type { ProbeDeps } from './probe';
import { RiseLegend, type RiseLegendDeps } from './rise-legend';
import { Statistics, type StatisticsDeps } from './statistics';
import { lazy } from '../widgets/lazy';

const MapLegend = lazy(async () => (await import('./map-legend')).MapLegend);
const Probe = lazy(async () => (await import('./probe')).Probe);

type CardsDeps = FixturePanelDeps &
  ChallengeCardDeps &
  PalettePanelDeps &
  StreamTablePanelDeps &
  MenuPanelDeps &
  ProbeDeps &
  MapLegendDeps &
  RiseLegendDeps &
  StatisticsDeps &
  HintDeps & { readonly tools: Pick<ToolController, 'toolName'> };

/** All the open cards. They stand in a column at each side, or on a phone in a single one. */
export function Cards({ game }: { game: CardsDeps }): JSX.Element {
  const { status, viewState, optimistic, tools } = game;
  const id = viewState.selected.value ?? '';
  const fixture = optimistic.fixtures.value.get(id);
  const hasPalette = viewState.palette.value && !status.whyDenied('edit');
  const panel = viewState.panel.value;
  const isMeasuring = tools.toolName.value === 'measure';
  const isCharting = tools.toolName.value === 'section' || viewState.section.value !== null;
  const isLeftTaken = fixture !== undefined || hasPalette;
  const hasControls = isLeftTaken || panel !== null;

  const left = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isLeftTaken) left.current?.firstElementChild?.scrollIntoView({ block: 'nearest' });
  }, [id, isLeftTaken]);

  // The readings move to the right side when another card would push them out of sight.
  const readingsGoRight = isLeftTaken && !panel;
  const readings = (
    <>
      {isMeasuring && <Probe game={game} />}
      {viewState.map.value && <MapLegend game={game} />}
      {viewState.rise.value && <RiseLegend game={game} />}
      {viewState.statistics.value && <Statistics game={game} />}
    </>
  );
  return (
    <div class={`cards ${hasControls ? 'with-controls' : ''}`}>
      <div ref={left} class="stack">
        {fixture && <FixturePanel key={id} {...{ game, id, fixture }} />}
        {hasPalette && <PalettePanel game={game} />}
        {!readingsGoRight && readings}
      </div>
      <div class="stack end">
        {panel && <MenuPanel game={game} name={panel} />}
        <ChallengeCard game={game} />
        {readingsGoRight && readings}
        {!panel && !status.phase.value && <StreamTablePanel game={game} />}
        {status.loading.value === null && !status.phase.value && (
          <Hint game={game} hidden={hasControls || isMeasuring || isCharting || viewState.map.value} />
        )}
      </div>
    </div>
  );
}
