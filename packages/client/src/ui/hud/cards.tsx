import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Game } from '../../session/game';
import { FixturePanel } from '../panels/fixture-panel';
import { PalettePanel } from '../panels/palette-panel';
import { Hint } from './hint';
import { MapLegend } from './map-legend';
import { MenuPanel } from './menu';
import { Probe } from './probe';
import { RiseLegend } from './rise-legend';
import { Statistics } from './statistics';

/** All the open cards: in a column at each side, or on a phone in one sheet. */
export function Cards({ game }: { game: Game }): JSX.Element {
  const { status, viewState, optimistic, tools } = game;
  const id = viewState.selected.value ?? '';
  const fixture = optimistic.fixtures.value.get(id);
  const hasPalette = viewState.palette.value && !status.whyDenied('edit');
  const panel = viewState.panel.value;
  const isMeasuring = tools.toolName.value === 'measure';
  const isLeftTaken = fixture !== undefined || hasPalette;
  const hasControls = isLeftTaken || panel !== null;

  const left = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isLeftTaken) left.current?.firstElementChild?.scrollIntoView({ block: 'nearest' });
  }, [id, isLeftTaken]);

  // Readings change sides rather than wait out of sight under another card.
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
        {readingsGoRight && readings}
        {status.loading.value === null && (
          <Hint game={game} hidden={hasControls || isMeasuring || viewState.map.value} />
        )}
      </div>
    </div>
  );
}
