import type { JSX } from 'preact';
import type { ShareLinks } from '../../session/share-links';
import { recentWorlds } from '../../session/worlds';
import { bestLink } from '../../storage/recent-worlds';

/** Offers this browser's stronger link to the world, if it has one. An owner's bookmark holds only the view link. */
export function StrongerLink({ shareLinks }: { shareLinks: ShareLinks }): JSX.Element | null {
  const info = shareLinks.info.value;
  const world = info && recentWorlds.find(info.id);
  const best = world && bestLink(world);
  if (!best || best.role === info.role) return null;
  return (
    <a class="panel stronger" href={`#${best.secret}`}>
      {best.role === 'owner' ? 'This world is yours. Open it as its owner' : 'Open it with your edit link'}
    </a>
  );
}
