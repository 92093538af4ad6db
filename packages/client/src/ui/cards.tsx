import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Game } from '../app/game';
import { FixturePanel } from './fixture-panel';
import { Hint } from './hint';
import { MapLegend } from './map-legend';
import { MenuPanel } from './menu';
import { PalettePanel } from './palette-panel';
import { Probe } from './probe';
import { RiseLegend } from './rise-legend';
import { Statistics } from './statistics';

/** All the open cards: in a column at each side, or on a phone in one sheet. */
export function Cards({ game }: { game: Game }): JSX.Element {
  const { status, outlook, dials, hands } = game;
  const id = outlook.selected.value ?? '';
  const fixture = dials.fixtures.value.get(id);
  const hasPalette = outlook.palette.value && !status.objectionTo('edit');
  const panel = outlook.panel.value;
  const isMeasuring = hands.toolName.value === 'measure';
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
      {outlook.map.value && <MapLegend game={game} />}
      {outlook.rise.value && <RiseLegend game={game} />}
      {outlook.statistics.value && <Statistics game={game} />}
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
          <Hint game={game} hidden={hasControls || isMeasuring || outlook.map.value} />
        )}
      </div>
    </div>
  );
}
