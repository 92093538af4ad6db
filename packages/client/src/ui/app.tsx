import {
  CircleHelp,
  Crown,
  Droplet,
  Eye,
  FolderOpen,
  Globe,
  House,
  type LucideIcon,
  Map,
  MessageCircle,
  Redo2,
  Share2,
  Undo2,
  Users,
} from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { HOME } from '../app/address';
import type { Game } from '../app/game';
import type { PanelName } from '../app/outlook';
import { ChatPanel } from './chat-panel';
import { IconButton } from './controls';
import { QuestionDialog } from './dialog';
import { FailureScreen } from './failure-screen';
import { FilesPanel } from './files-panel';
import { FixturePanel } from './fixture-panel';
import { Hint } from './hint';
import { ImportDialog } from './import-dialog';
import { KeysPanel } from './keys-panel';
import { MapLegend } from './map-legend';
import { NameTags } from './name-tags';
import { Notices } from './notices';
import { OwnerPanel } from './owner/owner-panel';
import { PalettePanel } from './palette-panel';
import { PeoplePanel } from './people-panel';
import { Pins } from './pins';
import { PlanetPanel } from './planet-panel';
import { Probe } from './probe';
import { RiseLegend } from './rise-legend';
import { SharePanel, StrongerLink } from './share-panel';
import { Statistics } from './statistics';
import { TimeBar } from './time-bar';
import { Toolbar } from './toolbar';
import { ViewPanel } from './view-panel';
import { WaterPanel } from './water-panel';

const PANELS: Record<PanelName, { icon: LucideIcon; Panel: (props: { game: Game }) => JSX.Element }> = {
  Planet: { icon: Globe, Panel: PlanetPanel },
  Water: { icon: Droplet, Panel: WaterPanel },
  View: { icon: Eye, Panel: ViewPanel },
  Files: { icon: FolderOpen, Panel: FilesPanel },
  People: { icon: Users, Panel: PeoplePanel },
  Share: { icon: Share2, Panel: SharePanel },
  Owner: { icon: Crown, Panel: OwnerPanel },
  Chat: { icon: MessageCircle, Panel: ChatPanel },
  Keys: { icon: CircleHelp, Panel: KeysPanel },
};

export function App({ game }: { game: Game }): JSX.Element {
  const { status, outlook, dials, hands } = game;
  if (status.failure.value) return <FailureScreen game={game} failure={status.failure.value} />;
  if (!status.charter.value) {
    return (
      <div class="curtain" role="status">
        <p>Joining the world…</p>
        {status.hindrance.value && (
          <>
            <p>{status.hindrance.value} This page keeps trying.</p>
            <a class="plain" href={HOME}>
              Home page
            </a>
          </>
        )}
      </div>
    );
  }
  const mayEdit = !status.objectionTo('edit');
  const id = outlook.selected.value ?? '';
  const fixture = dials.fixtures.value.get(id);
  const file = outlook.importing.value;
  const isMeasuring = hands.toolName.value === 'measure';
  return (
    <>
      <Notices status={status} flying={outlook.flying.value} />
      <Pins game={game} />
      <NameTags game={game} />
      <header class="top">
        <div class="stack">
          <div class="panel row">
            <a
              class="icon"
              href={HOME}
              aria-label="Home page"
              title="Home page"
              onClick={() => game.keepsake.picture()}
            >
              <House size={18} strokeWidth={1.8} aria-hidden />
            </a>
            <h1 class="title">
              <bdi>{status.name}</bdi>
            </h1>
            <IconButton
              icon={Undo2}
              label="Undo"
              help="Undo your last stroke (Ctrl+Z)"
              disabled={!status.canUndo.value}
              onClick={() => game.travel('undo')}
            />
            <IconButton
              icon={Redo2}
              label="Redo"
              help="Redo (Ctrl+Shift+Z)"
              disabled={!status.canRedo.value}
              onClick={() => game.travel('redo')}
            />
            <TimeBar game={game} />
          </div>
          <StrongerLink game={game} />
          {fixture && <FixturePanel key={id} {...{ game, id, fixture }} />}
          {outlook.palette.value && mayEdit && <PalettePanel game={game} />}
          {isMeasuring && <Probe game={game} />}
          {outlook.map.value && <MapLegend game={game} />}
          {outlook.rise.value && <RiseLegend game={game} />}
          {status.loading.value === null && (
            <Hint
              game={game}
              hidden={!!fixture || isMeasuring || outlook.map.value || outlook.palette.value}
            />
          )}
          {outlook.statistics.value && <Statistics game={game} />}
        </div>
        <Menu game={game} />
      </header>
      <Toolbar hands={hands} />
      {file && (
        <ImportDialog
          key={file}
          file={file}
          hands={mayEdit && !status.isPlanet ? hands : undefined}
          onClose={() => (outlook.importing.value = null)}
        />
      )}
      <QuestionDialog />
    </>
  );
}

function Menu({ game }: { game: Game }): JSX.Element {
  const { map, panel: open } = game.outlook;
  const Panel = open.value && PANELS[open.value].Panel;
  const section = useRef<HTMLElement>(null);
  // The keyboard follows a panel in, and comes back to where it was.
  useEffect(() => {
    const [before, opened] = [document.activeElement, section.current];
    if (!opened || opened.contains(before)) return undefined;
    opened.focus();
    return () => {
      if (before instanceof HTMLElement && document.activeElement === document.body) before.focus();
    };
  }, [open.value]);
  const isOwner = game.status.standing.value?.role === 'owner';
  const offered: Partial<Record<PanelName, boolean>> = { Owner: isOwner, Planet: game.status.isPlanet };
  const names = (Object.keys(PANELS) as PanelName[]).filter((name) => offered[name] ?? true);
  const count = game.status.players.value.length;
  const captions: Partial<Record<PanelName, string>> = {
    People: count > 1 ? `${count} here` : 'People',
    Owner: game.status.standing.value?.rules.frozen ? 'Frozen' : 'Owner',
    Chat: '',
    Keys: '',
  };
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
        {names.map((name) => (
          <IconButton
            key={name}
            icon={PANELS[name].icon}
            label={name}
            text={captions[name] ?? name}
            pressed={open.value === name}
            onClick={() => (open.value = open.value === name ? null : name)}
          />
        ))}
      </nav>
      {Panel && (
        <section ref={section} tabIndex={-1} class="panel card" aria-label={open.value ?? ''}>
          <Panel game={game} />
        </section>
      )}
    </div>
  );
}
