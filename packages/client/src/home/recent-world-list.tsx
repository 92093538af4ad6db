import { useSignal } from '@preact/signals';
import { LIMITS } from '@spillway/shared/limits';
import { cleanName } from '@spillway/shared/names';
import type { Role } from '@spillway/shared/sync/protocol/access';
import { CopyPlus, Mountain, Pencil, Share2, Trash2, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { save } from '../files/save';
import { BASE } from '../session/address';
import { api } from '../session/requests';
import { CHECKING_WORLDS, checkLinks, copyWorld, ownedLinks, recentWorlds } from '../session/worlds';
import { ask, confirmed } from '../state/questions';
import { linksFile } from '../storage/links-file';
import { bestLink, type RecentWorld } from '../storage/recent-worlds';
import { nameForCopy } from '../text/copy-names';
import { bidiIsolated } from '../text/wording';
import { SharingDialog } from '../ui/panels/sharing';
import { useAsyncAction } from '../ui/widgets/async-action';
import { IconButton } from '../ui/widgets/controls';
import { goToGallery } from './gallery';
import { pictureOf } from './tiles';

const ROLE_NAMES: Record<Role, string> = { owner: 'Yours', edit: 'You can edit', view: 'You can look' };

const FORGET_WARNINGS = {
  guest: 'It leaves this list, and stays on the server. To come back you need its link or a code.',
  owner:
    'This browser gives up the owner link, so save the links first. The world stays on the server. On a shared computer, also close its other tabs and clear the browser’s history.',
};

export function RecentWorldList(): JSX.Element | null {
  const asyncAction = useAsyncAction();
  const worlds = recentWorlds.worlds.value;
  useEffect(() => {
    asyncAction.run(async () => {
      await ownedLinks.sync(CHECKING_WORLDS);
      for (const world of recentWorlds.worlds.peek()) await checkLinks(world);
    });
  }, []);
  if (worlds.length === 0) return null;
  return (
    <section aria-label="Your worlds" aria-busy={asyncAction.isBusy}>
      <div class="row spread">
        <h2>Your worlds</h2>
        <div class="row even">
          <button class="plain" onClick={() => save(linksFile(BASE, worlds), 'Spillway links.txt')}>
            Save the links
          </button>
          <button class="plain" onClick={goToGallery}>
            New world
          </button>
        </div>
      </div>
      <p class="quiet">
        {recentWorlds.isStored.value
          ? 'Only this browser has this list. Save the links, so that losing the browser does not lose the worlds.'
          : 'This browser cannot store the list. Save the links before you close the page.'}
      </p>
      {asyncAction.problem}
      <ul class="tile-grid">
        {worlds.map((world) => (
          <WorldCard key={world.id} world={world} />
        ))}
      </ul>
    </section>
  );
}

function describeAccess(world: RecentWorld): string {
  const { role, works } = bestLink(world);
  if (!works) return 'Its link no longer works';
  return world.isRemoved && role !== 'owner' ? 'The owner has removed you' : ROLE_NAMES[role];
}

function WorldCard({ world }: { world: RecentWorld }): JSX.Element {
  const asyncAction = useAsyncAction();
  const isSharing = useSignal(false);
  // A new name that did not reach the server is offered again.
  const unsentName = useRef<string | null>(null);
  const { id, name } = world;
  const { role, secret, works } = bestLink(world);
  const picture = recentWorlds.thumbnailOf(world) ?? pictureOf(world.terrain);

  const rename = async (): Promise<void> => {
    const field = { label: 'Name', initial: unsentName.current ?? name, maxLength: LIMITS.nameLength };
    const typed = await ask({ title: 'Rename the world', action: 'Rename', field });
    const cleaned = cleanName(typed ?? '');
    if (!cleaned) return;
    unsentName.current = cleaned;
    const renamed = await api.update(secret, { name: cleaned });
    unsentName.current = null;
    recentWorlds.update(id, { name: renamed.name });
  };
  const duplicate = (): Promise<unknown> =>
    copyWorld({ id, secret }, [nameForCopy(name, recentWorlds.worlds.value)]);
  const remove = async (): Promise<void> => {
    const text = 'It is gone for everybody, with its checkpoints. This cannot be undone.';
    if (!(await confirmed(`Delete ${bidiIsolated(name)}?`, text, 'Delete'))) return;
    await api.deleteWorld(secret);
    recentWorlds.forget(id);
  };
  const forget = async (): Promise<void> => {
    const text = FORGET_WARNINGS[role === 'owner' ? 'owner' : 'guest'];
    if (!works || (await confirmed(`Forget ${bidiIsolated(name)}?`, text, 'Forget')))
      await ownedLinks.forget(world);
  };
  const action = (icon: typeof X, verb: string, onClick: () => void): JSX.Element => (
    <IconButton {...{ icon, onClick }} label={`${verb} ${name}`} help={verb} />
  );
  return (
    <li class={works ? 'tile' : 'tile dead'} aria-busy={asyncAction.isBusy}>
      <a href={`#${secret}`}>
        {picture ? (
          <img src={picture} alt="" />
        ) : (
          <i>
            <Mountain size={36} strokeWidth={1.4} aria-hidden />
          </i>
        )}
        <b>
          <bdi>{name}</bdi>
        </b>
      </a>
      <div class="row wrap">
        <span class="quiet">{describeAccess(world)}</span>
        <div class="row wrap">
          {works && action(Share2, 'Share', () => (isSharing.value = true))}
          {works && role === 'owner' && (
            <>
              {action(Pencil, 'Rename', () => asyncAction.run(rename))}
              {action(CopyPlus, 'Duplicate', () => asyncAction.run(duplicate))}
              {action(Trash2, 'Delete', () => asyncAction.run(remove))}
            </>
          )}
          {action(X, 'Forget', () => asyncAction.run(forget))}
        </div>
      </div>
      {asyncAction.problem}
      {isSharing.value && <SharingDialog {...{ name, secret }} onClose={() => (isSharing.value = false)} />}
    </li>
  );
}
