import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { HOME } from '../session/address';
import { CHECKING_WORLDS, checkLinks, ownedLinks, recentWorlds } from '../session/worlds';
import type { Failure } from '../state/status';
import { bestLink, type RecentWorld } from '../storage/recent-worlds';
import { count } from '../text/wording';
import { RequestNotices } from './hud/request-notices';
import { Checkpoints, type CheckpointsDeps } from './owner/checkpoints';
import { useAsyncAction } from './widgets/async-action';
import { QuestionDialog } from './widgets/dialog';

const DEAD_LINK = 404;
const OTHER_VERSION = 409;

const TITLES: Partial<Record<number, string>> = {
  403: 'You cannot join this world',
  [DEAD_LINK]: 'This link does not work',
  [OTHER_VERSION]: 'This page is out of date',
};

/** The world that a dead link led to, if this browser has another link to it that works. */
async function findWorldBehind(secret: string): Promise<RecentWorld | undefined> {
  await ownedLinks.sync(CHECKING_WORLDS);
  const known = recentWorlds.findByLink(secret);
  if (!known) return undefined;
  await checkLinks(known);
  const world = recentWorlds.find(known.id);
  return world && bestLink(world).works ? world : undefined;
}

export function FailureScreen({ game, failure }: { game: CheckpointsDeps; failure: Failure }): JSX.Element {
  const { message, httpStatus, lostEdits } = failure;
  const title = TITLES[httpStatus ?? 0];
  // A damaged world does not open, so its owner cannot reach the checkpoints in the Owner panel.
  const mayRestore = !title && game.shareLinks.info.value?.role === 'owner';
  const isFinal = httpStatus === 403 || httpStatus === DEAD_LINK;
  const [asyncAction, replaced] = [useAsyncAction(), useSignal<RecentWorld | undefined>(undefined)];
  useEffect(() => {
    if (httpStatus === DEAD_LINK)
      asyncAction.run(async () => (replaced.value = await findWorldBehind(game.secret)));
  }, []);
  if (replaced.value) return <ReplacedLink world={replaced.value} lostEdits={lostEdits} />;
  const ownsWorlds = recentWorlds.worlds.value.some(
    (world) => bestLink(world).role === 'owner' && bestLink(world).works,
  );
  return (
    <div class="page-message" role="alert">
      <h1>{title ?? 'Spillway cannot open this world'}</h1>
      <p>{message}</p>
      {httpStatus === DEAD_LINK && ownsWorlds && <p>If the world is yours, open it from the home page.</p>}
      <LostEdits edits={lostEdits} />
      <div class="row even">
        <a class={isFinal ? 'primary' : 'plain'} href={HOME}>
          Home page
        </a>
        <button class={isFinal ? 'plain' : 'primary'} onClick={() => location.reload()}>
          {httpStatus === OTHER_VERSION ? 'Reload' : 'Try again'}
        </button>
      </div>
      {mayRestore && (
        <details class="panel recovery">
          <summary>If it is damaged, restore a checkpoint</summary>
          <div class="spaced">
            <Checkpoints game={game} />
          </div>
          <QuestionDialog />
        </details>
      )}
      <RequestNotices />
    </div>
  );
}

function ReplacedLink({ world, lostEdits }: { world: RecentWorld; lostEdits: number }): JSX.Element {
  const { role, secret } = bestLink(world);
  return (
    <div class="page-message" role="alert">
      <h1>This link has been replaced</h1>
      <p>
        This browser still has the {role} link to <bdi>{world.name}</bdi>.
      </p>
      <LostEdits edits={lostEdits} />
      <div class="row even">
        <a class="plain" href={HOME}>
          Home page
        </a>
        <a class="primary" href={`#${secret}`}>
          {role === 'owner' ? 'Open it as its owner' : `Open it with the ${role} link`}
        </a>
      </div>
    </div>
  );
}

function LostEdits({ edits }: { edits: number }): JSX.Element | null {
  return edits > 0 ? <p>{count(edits, 'edit')} of yours could not be stored.</p> : null;
}
