import { printable } from '../../log';
import { type DatabaseLocation, describeLocation } from '../../storage/database/database';
import { linkMaker, storeCommand, withExistingStore } from '../with-store';
import { linkLines, linksOf } from './links';

/** Such as `2026-03-01 14:05 UTC`. */
export function formatTime(iso: string): string {
  return `${iso.slice(0, 16).replace('T', ' ')} UTC`;
}

export const listCommand = storeCommand('list')
  .description('list the worlds, oldest first')
  .option('--links', 'also print their links, which are secrets')
  .option('--json', 'print JSON')
  .action((flags: DatabaseLocation & { links?: boolean; json?: boolean }) =>
    withExistingStore(flags, async (store) => {
      const link = await linkMaker(store);
      const worlds = (await store.list()).map(({ links, ...world }) => ({
        ...world,
        links: flags.links ? linksOf(links, link) : undefined,
      }));
      if (flags.json) return console.log(JSON.stringify(worlds));
      if (worlds.length === 0) console.error(printable(`There are no worlds in ${describeLocation(flags)}.`));
      for (const { id, name, savedAt, isOpen, links } of worlds) {
        console.log(`${id}  saved ${formatTime(savedAt)}  ${isOpen ? 'open' : 'idle'}  ${printable(name)}`);
        if (links) console.log(linkLines(links, '  '));
      }
    }),
  );
