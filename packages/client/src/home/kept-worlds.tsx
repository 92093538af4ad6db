import { useSignal } from '@preact/signals';
import { LIMITS } from '@spillway/shared/limits';
import type { Role } from '@spillway/shared/sync/house';
import { CopyPlus, Mountain, Pencil, Share2, Trash2, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { nameForCopy } from '../app/copy-names';
import { bestLink, type KeptWorld } from '../app/library';
import { ask, confirmed } from '../app/questions';
import { api } from '../app/requests';
import { cleanName, isolated } from '../app/wording';
import { checkOn, copyWorld, library } from '../app/worlds';
import { IconButton } from '../ui/controls';
import { useErrand } from '../ui/errand';
import { SharingDialog } from '../ui/sharing';
import { goToGallery, pictureOf } from './gallery';

const ROLE_NAMES: Record<Role, string> = { owner: 'Yours', edit: 'You can edit', view: 'You can look' };

export function KeptWorlds(): JSX.Element | null {
  const errand = useErrand();
  const worlds = library.worlds.value;
  useEffect(() => {
    errand.run(async () => {
      for (const world of worlds) await checkOn(world);
    });
  }, []);
  if (worlds.length === 0) return null;
  const link = worlds.some((world) => bestLink(world).role === 'owner') ? 'owner link' : 'link';
  return (
    <section aria-label="Your worlds" aria-busy={errand.isBusy}>
      <div class="row spread">
        <h2>Your worlds</h2>
        <button class="plain" onClick={goToGallery}>
          New world
        </button>
      </div>
      <p class="quiet">
        {library.isStored.value
          ? `Only this browser has this list. To be safe, keep the ${link} of a world that matters.`
          : `This browser cannot store the list. Copy the ${link}s before you close the page.`}
      </p>
      {errand.problem}
      <ul class="shelf">
        {worlds.map((world) => (
          <WorldCard key={world.id} world={world} />
        ))}
      </ul>
    </section>
  );
}

function WorldCard({ world }: { world: KeptWorld }): JSX.Element {
  const errand = useErrand();
  const isSharing = useSignal(false);
  const { id, name } = world;
  const { role, secret, works } = bestLink(world);
  const picture = library.thumbnailOf(world) ?? pictureOf(world.terrain);

  const rename = async (): Promise<void> => {
    const field = { label: 'Name', initial: name, maxLength: LIMITS.nameLength };
    const typed = await ask({ title: 'Rename the world', action: 'Rename', field });
    const cleaned = cleanName(typed ?? '');
    if (!cleaned) return;
    const renamed = await api.update(secret, { name: cleaned });
    library.amend(id, { name: renamed.name });
  };
  const duplicate = (): Promise<unknown> =>
    copyWorld({ id, secret }, [nameForCopy(name, library.worlds.value)]);
  const remove = async (): Promise<void> => {
    const text = 'It is gone for everybody, with its checkpoints. This cannot be undone.';
    if (!(await confirmed(`Delete ${isolated(name)}?`, text, 'Delete'))) return;
    await api.deleteWorld(secret);
    library.forget(id);
  };
  const forget = async (): Promise<void> => {
    const text = 'It leaves this list, and stays on the server. To come back you need its link or a code.';
    if (!works || (await confirmed(`Forget ${isolated(name)}?`, text, 'Forget'))) library.forget(id);
  };
  const action = (icon: typeof X, verb: string, onClick: () => void): JSX.Element => (
    <IconButton {...{ icon, onClick }} label={`${verb} ${name}`} help={verb} />
  );
  return (
    <li class={works ? 'tile' : 'tile dead'} aria-busy={errand.isBusy}>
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
        <span class="quiet">{works ? ROLE_NAMES[role] : 'Its link no longer works'}</span>
        <div class="row">
          {works && action(Share2, 'Share', () => (isSharing.value = true))}
          {works && role === 'owner' ? (
            <>
              {action(Pencil, 'Rename', () => errand.run(rename))}
              {action(CopyPlus, 'Duplicate', () => errand.run(duplicate))}
              {action(Trash2, 'Delete', () => errand.run(remove))}
            </>
          ) : (
            action(X, 'Forget', () => errand.run(forget))
          )}
        </div>
      </div>
      {errand.problem}
      {isSharing.value && <SharingDialog {...{ name, secret }} onClose={() => (isSharing.value = false)} />}
    </li>
  );
}
