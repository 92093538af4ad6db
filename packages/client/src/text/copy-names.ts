/** Names for copies of a world, which differ from those of the worlds that a browser has. */
import { nameWith } from './wording';

type Worlds = readonly { name: string }[];

export function nameForCopy(name: string, taken: Worlds): string {
  return freeNames(1, 1, taken, (number) =>
    nameWith(name, number === 1 ? ' (copy)' : ` (copy ${number})`),
  )[0];
}

/** Returns names for new groups, numbered on from the groups that exist. */
export function namesForGroups(name: string, count: number, groups: Worlds): string[] {
  return freeNames(count, groups.length + 1, groups, (number) => nameWith(name, `, group ${number}`));
}

/**
 * Orders groups by number. Comparing whole names fails, because a long name is cut shorter before "10" than before "9".
 */
export function compareGroups(a: { name: string }, b: { name: string }): number {
  const numberOf = (name: string): number => Number(/, group (\d+)$/.exec(name)?.[1] ?? Infinity);
  return numberOf(a.name) - numberOf(b.name) || a.name.localeCompare(b.name, undefined, { numeric: true });
}

function freeNames(
  count: number,
  first: number,
  taken: Worlds,
  nameOf: (number: number) => string,
): string[] {
  return Array.from({ length: count + taken.length }, (_, i) => nameOf(first + i))
    .filter((name) => !taken.some((world) => world.name === name))
    .slice(0, count);
}
