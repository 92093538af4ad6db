import { useSignal } from '@preact/signals';
import { Droplet, Eye, Globe, Map, Users } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Game } from '../app/game';
import { IconButton } from './controls';
import { FixturePanel } from './fixture-panel';
import { Hint } from './hint';
import { MapLegend } from './map-legend';
import { Notices } from './notices';
import { NameTags, PeoplePanel } from './people';
import { Pins } from './pins';
import { Probe } from './probe';
import { Statistics } from './statistics';
import { TimeBar } from './time-bar';
import { Toolbar } from './toolbar';
import { ViewPanel } from './view-panel';
import { WaterPanel } from './water-panel';
import { WorldsPanel } from './worlds-panel';

const PANELS = {
  Water: { icon: Droplet, Panel: WaterPanel },
  View: { icon: Eye, Panel: ViewPanel },
  Worlds: { icon: Globe, Panel: WorldsPanel },
  People: { icon: Users, Panel: PeoplePanel },
};

export function App({ game }: { game: Game }): JSX.Element {
  const { status, outlook, dials, brush } = game;
  if (status.failure.value) {
    return (
      <div class="curtain" role="alert">
        <h1>Spillway cannot open this world</h1>
        <p>{status.failure.value}</p>
        <button class="primary" onClick={() => location.reload()}>
          Try again
        </button>
      </div>
    );
  }
  if (!status.charter.value) return <p class="curtain">Joining the world…</p>;
  const id = outlook.selected.value ?? '';
  const fixture = dials.fixtures.value.get(id);
  const isMeasuring = brush.toolName.value === 'measure';
  return (
    <>
      <Notices status={status} />
      <Pins game={game} />
      <NameTags game={game} />
      <header class="top">
        <div class="stack">
          <div class="panel row">
            <h1 class="title">{status.charter.value.name}</h1>
            <TimeBar game={game} />
          </div>
          {fixture && <FixturePanel key={id} {...{ game, id, fixture }} />}
          {isMeasuring && <Probe game={game} />}
          {outlook.map.value && <MapLegend game={game} />}
          {status.loading.value === null && (
            <Hint game={game} hidden={!!fixture || isMeasuring || outlook.map.value} />
          )}
          {outlook.statistics.value && <Statistics game={game} />}
        </div>
        <Menu game={game} />
      </header>
      <Toolbar brush={brush} />
    </>
  );
}

function Menu({ game }: { game: Game }): JSX.Element {
  const open = useSignal<keyof typeof PANELS | null>(null);
  const { map } = game.outlook;
  const Panel = open.value && PANELS[open.value].Panel;
  const count = game.status.players.value.length;
  return (
    <div class="stack end">
      <nav class="panel row menu">
        <IconButton
          icon={Map}
          label="Map"
          text="Map"
          pressed={map.value}
          onClick={() => (map.value = !map.value)}
        />
        {(Object.keys(PANELS) as (keyof typeof PANELS)[]).map((name) => (
          <IconButton
            key={name}
            icon={PANELS[name].icon}
            label={name}
            text={name !== 'People' ? name : count > 1 ? `${count} here` : 'Invite'}
            pressed={open.value === name}
            onClick={() => (open.value = open.value === name ? null : name)}
          />
        ))}
      </nav>
      {Panel && (
        <section class="panel card" aria-label={open.value ?? ''}>
          <Panel game={game} />
        </section>
      )}
    </div>
  );
}
