import { Refusal } from '@spillway/shared/refusal';
import { type Links, type Role, ROLES } from '@spillway/shared/sync/protocol/access';
import { Option } from 'commander';
import { printable } from '../../log';
import type { DatabaseLocation } from '../../storage/database/database';
import { withWorld, worldArgument } from '../find-world';
import { linkMaker, storeCommand, withExistingStore } from '../with-store';

export function linksOf({ owner, edit, view }: Links, link: (secret: string) => string): Links {
  return { owner: link(owner), edit: link(edit), view: link(view) };
}

export function linkLines(links: Links, indent = ''): string {
  return ROLES.map((role) => `${indent}${role.padEnd(5)}  ${links[role]}`).join('\n');
}

export const linksCommand = storeCommand('links')
  .description("print a world's owner, edit and view links, or those of every world")
  .addArgument(worldArgument().argOptional())
  .addOption(new Option('--replace <role>', 'first revoke that link, and make a new one').choices(ROLES))
  .action((wanted: string | undefined, flags: DatabaseLocation & { replace?: Role }) => {
    if (wanted !== undefined) return printOne(wanted, flags);
    if (flags.replace) throw new Refusal('Name the world whose link is to be replaced.');
    return printAll(flags);
  });

function printOne(wanted: string, flags: DatabaseLocation & { replace?: Role }): Promise<void> {
  return withWorld(flags, wanted, async (store, { id, links }) => {
    if (flags.replace) {
      links[flags.replace] = await store.access.replaceLink(id, flags.replace);
      console.error(
        `The old ${flags.replace} link no longer works, and everyone who joined with it is disconnected.`,
      );
    }
    console.log(linkLines(linksOf(links, await linkMaker(store))));
  });
}

function printAll(location: DatabaseLocation): Promise<void> {
  return withExistingStore(location, async (store) => {
    const link = await linkMaker(store);
    for (const { name, links } of await store.list()) {
      console.log(`${printable(name)}\n${linkLines(linksOf(links, link), '  ')}`);
    }
  });
}
