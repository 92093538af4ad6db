import { bestLink, type RecentWorld } from './recent-worlds';

const ROLE_WORDS = { owner: 'Owner link', edit: 'Edit link', view: 'View link' };

/** A text file with the strongest link to each world. */
export function linksFile(base: string, worlds: RecentWorld[]): Blob {
  const entries = worlds.map((world) => {
    const { role, secret } = bestLink(world);
    return `${world.name}\n${ROLE_WORDS[role]}: ${base}/#${secret}\n`;
  });
  const heading =
    'Links to Spillway worlds. Keep this file private: whoever has an owner link can delete its world.\n';
  return new Blob([[heading, ...entries].join('\n')], { type: 'text/plain;charset=utf-8' });
}
