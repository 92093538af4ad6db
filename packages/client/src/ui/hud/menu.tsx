import { useSignal } from '@preact/signals';
import { formatCount } from '@spillway/shared/refusal';
import {
  CircleHelp,
  Crown,
  Droplet,
  Eye,
  FolderOpen,
  Footprints,
  Globe,
  type LucideIcon,
  Map,
  Menu as MenuIcon,
  MessageCircle,
  Share2,
  Users,
  Volume2,
  VolumeX,
  X,
} from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { DropIn } from '../../body/drop-in';
import type { Sound } from '../../sound/sound';
import type { Status } from '../../state/status';
import type { PanelName, ViewState } from '../../state/view-state';
import type { OwnerPanelDeps } from '../owner/owner-panel';
import { ChatPanel, type ChatPanelDeps } from '../panels/chat-panel';
import type { FilesPanelDeps } from '../panels/files-panel';
import type { KeysPanelDeps } from '../panels/keys-panel';
import { PeoplePanel, type PeoplePanelDeps } from '../panels/people-panel';
import type { PlanetPanelDeps } from '../panels/planet-panel';
import type { SharePanelDeps } from '../panels/share-panel';
import type { ViewPanelDeps } from '../panels/view-panel';
import type { WaterPanelDeps } from '../panels/water/water-panel';
import { IconButton } from '../widgets/controls';
import { lazy } from '../widgets/lazy';

const OwnerPanel = lazy(async () => (await import('../owner/owner-panel')).OwnerPanel);
const FilesPanel = lazy(async () => (await import('../panels/files-panel')).FilesPanel);
const PlanetPanel = lazy(async () => (await import('../panels/planet-panel')).PlanetPanel);
const SharePanel = lazy(async () => (await import('../panels/share-panel')).SharePanel);
const WaterPanel = lazy(async () => (await import('../panels/water/water-panel')).WaterPanel);
const KeysPanel = lazy(async () => (await import('../panels/keys-panel')).KeysPanel);
const ViewPanel = lazy(async () => (await import('../panels/view-panel')).ViewPanel);

interface MenuDeps {
  readonly status: Status;
  readonly viewState: ViewState;
  readonly sound: Pick<Sound, 'isMuted' | 'toggleMute'>;
}

export type MenuPanelDeps = MenuDeps &
  PlanetPanelDeps &
  WaterPanelDeps &
  ViewPanelDeps &
  FilesPanelDeps &
  PeoplePanelDeps &
  SharePanelDeps &
  OwnerPanelDeps &
  ChatPanelDeps &
  KeysPanelDeps;

const PANELS: Record<
  PanelName,
  { icon: LucideIcon; Panel: (props: { game: MenuPanelDeps }) => JSX.Element | null }
> = {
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

/** Buttons for walking, the map, each panel and the sound. A small touch screen folds them away behind one button. */
export function Menu({ game }: { game: MenuDeps & { readonly dropIn: DropIn } }): JSX.Element {
  const { dropIn } = game;
  const { map, panel: open } = game.viewState;
  const isUnfolded = useSignal(false);
  useEffect(() => {
    const foldUnlessInside = ({ target }: Event): void => {
      if (!(target instanceof Element && target.closest('.menu, .menu-button'))) isUnfolded.value = false;
    };
    addEventListener('pointerdown', foldUnlessInside);
    return () => removeEventListener('pointerdown', foldUnlessInside);
  }, []);
  const isOwner = game.status.permissions.value?.role === 'owner';
  const offered: Partial<Record<PanelName, boolean>> = { Owner: isOwner, Planet: game.status.isPlanet };
  const names = (Object.keys(PANELS) as PanelName[]).filter((name) => offered[name] ?? true);
  const count = game.status.players.value.length;
  const captions: Partial<Record<PanelName, string>> = {
    People: count > 1 ? `${formatCount(count)} here` : 'People',
    Owner: game.status.permissions.value?.rules.frozen ? 'Frozen' : 'Owner',
  };
  return (
    <>
      <div class="panel menu-button">
        <IconButton
          icon={MenuIcon}
          label="Menu"
          pressed={isUnfolded.value}
          onClick={() => (isUnfolded.value = !isUnfolded.value)}
        />
      </div>
      <nav
        class={`panel row menu ${isUnfolded.value ? 'unfolded' : ''}`}
        onClick={() => (isUnfolded.value = false)}
      >
        <IconButton
          icon={Footprints}
          label="Walk"
          text="Walk"
          help="Walk and swim in the world (J)"
          pressed={dropIn.isChoosing.value || dropIn.walk.value !== null}
          onClick={() => dropIn.toggleChoosing()}
        />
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
        <IconButton
          icon={game.sound.isMuted ? VolumeX : Volume2}
          label="Mute"
          text="Mute"
          help={game.sound.isMuted ? 'Turn the sound on (N)' : 'Mute (N)'}
          pressed={game.sound.isMuted}
          onClick={() => game.sound.toggleMute()}
        />
      </nav>
    </>
  );
}

/** The panel that the menu has opened. Its heading shows only where the menu is folded away. */
export function MenuPanel({ game, name }: { game: MenuPanelDeps; name: PanelName }): JSX.Element {
  const { Panel } = PANELS[name];
  const section = useRef<HTMLElement>(null);
  // The keyboard focus moves into a panel when it opens, and goes back when it closes.
  useEffect(() => {
    const [before, opened] = [document.activeElement, section.current];
    opened?.scrollIntoView({ block: 'nearest' });
    if (!opened || opened.contains(before)) return undefined;
    opened.focus({ preventScroll: true });
    return () => {
      if (before instanceof HTMLElement && document.activeElement === document.body) before.focus();
    };
  }, [name]);
  return (
    <section ref={section} tabIndex={-1} class="panel card menu-panel" aria-label={name}>
      <div class="row spread">
        <h2>{name}</h2>
        <IconButton icon={X} label={`Close ${name}`} onClick={() => (game.viewState.panel.value = null)} />
      </div>
      <Panel game={game} />
    </section>
  );
}
