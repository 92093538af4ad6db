import { useSignal } from '@preact/signals';
import { LIMITS } from '@spillway/shared/limits';
import { Share2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Board } from '../../challenges/board';
import { LOADING_LINKS, ShareLinks } from '../../session/share-links';
import { checkLinks, copyWorld, recentWorlds } from '../../session/worlds';
import type { Status } from '../../state/status';
import { bestLink, type RecentWorld } from '../../storage/recent-worlds';
import { compareGroups, namesForGroups } from '../../text/copy-names';
import { CodeAndTime, JoinInstructions, ProjectorDialog } from '../panels/projector-dialog';
import { CODE_MINUTES, SharingDialog } from '../panels/sharing';
import { useAsyncAction } from '../widgets/async-action';
import { IconButton } from '../widgets/controls';
import { boundTo, panelState } from '../widgets/panel-state';
import { groupLayout } from './group-layout';

export interface GroupsDeps {
  readonly secret: string;
  readonly shareLinks: ShareLinks;
  readonly status: Status;
}

/** A code with less time left than this could expire while a class is still typing it. */
const MIN_CODE_SECONDS = 300;

/** Makes sure that a group has an edit code. It keeps the code that it was given, while that has enough time left. */
async function invite(group: RecentWorld): Promise<ShareLinks> {
  const shareLinks = new ShareLinks(bestLink(group).secret);
  const { code } = await shareLinks.refresh(LOADING_LINKS);
  if (code?.role !== 'edit' || code.expiresInSeconds < MIN_CODE_SECONDS)
    await shareLinks.issueCode('edit', CODE_MINUTES);
  return shareLinks;
}

export function Groups({ game: { secret, shareLinks, status } }: { game: GroupsDeps }): JSX.Element {
  const [asyncAction, checking] = [useAsyncAction('groups'), useAsyncAction()];
  const number = panelState('number of groups', '4');
  const [sharing, projected] = [useSignal<RecentWorld | null>(null), useSignal<ShareLinks[] | null>(null)];
  const showsResults = useSignal(false);
  const challenge = status.challenge.value;
  const title = challenge?.rules.title;
  const groups = recentWorlds.worlds.value
    .filter(({ isGroup, source }) => isGroup && source === shareLinks.info.value?.id)
    .filter((group) => bestLink(group).works)
    .sort(compareGroups);
  useEffect(() => checking.run(() => Promise.all(groups.map(checkLinks))), []);

  const make = (event: Event): void => {
    event.preventDefault();
    const length = Number(number.value);
    asyncAction.run(async () => {
      const { id, name } = await shareLinks.refresh(LOADING_LINKS);
      const names = namesForGroups(name, length, groups);
      await copyWorld({ id, secret }, names, { isGroup: true });
    });
  };
  const showAll = async (): Promise<unknown> => (projected.value = await Promise.all(groups.map(invite)));
  return (
    <>
      <p class="quiet">
        Each group gets a copy of the world as it is now, with links of its own. You own them all.
      </p>
      {challenge && challenge.spent + challenge.tries > 0 && (
        <p class="warning">This challenge has been played. Copies keep its building and its results.</p>
      )}
      <form class="field" onSubmit={make}>
        <label for="groups">Number of groups{groups.length > 0 && ' to add'}</label>
        <div class="row link">
          <input id="groups" type="number" required min={1} max={LIMITS.copiesAtOnce} {...boundTo(number)} />
          <button class={groups.length > 0 ? 'plain' : 'primary'}>Make copies</button>
        </div>
      </form>
      {asyncAction.problem}
      {groups.length > 0 && (
        <button class="primary" onClick={() => asyncAction.run(showAll)}>
          Show all their join codes
        </button>
      )}
      {groups.length > 0 && title && (
        <button class="primary" onClick={() => (showsResults.value = true)}>
          Show their results
        </button>
      )}
      {showsResults.value && title && (
        <Board {...{ title, groups }} onClose={() => (showsResults.value = false)} />
      )}
      <ul class="entries">
        {groups.map((group) => (
          <li key={group.id} class="row spread">
            <a href={`#${bestLink(group).secret}`}>
              <bdi>{group.name}</bdi>
            </a>
            <IconButton icon={Share2} label={`Share ${group.name}`} onClick={() => (sharing.value = group)} />
          </li>
        ))}
      </ul>
      {sharing.value && (
        <SharingDialog
          name={sharing.value.name}
          secret={bestLink(sharing.value).secret}
          onClose={() => (sharing.value = null)}
        />
      )}
      {projected.value && (
        <ProjectorDialog title="Groups" base={shareLinks.base.value} onClose={() => (projected.value = null)}>
          <JoinInstructions base={shareLinks.base.value} />
          <GroupCodes groups={projected.value} />
        </ProjectorDialog>
      )}
    </>
  );
}

function GroupCodes({ groups }: { groups: ShareLinks[] }): JSX.Element {
  const { columns, hasQrCodes } = groupLayout(groups.length);
  return (
    <ul class="groups" style={{ '--columns': columns }}>
      {groups.map((group) => (
        <li key={group.secret}>
          <bdi>{group.info.value?.name}</bdi>
          {group.code.value && (
            <CodeAndTime code={group.code.value} link={hasQrCodes ? group.linkFor('edit') : undefined} />
          )}
        </li>
      ))}
    </ul>
  );
}
