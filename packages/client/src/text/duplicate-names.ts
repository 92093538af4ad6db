const ID_CHARACTERS_SHOWN = 3;

/**
 * Labels each person with their name, plus the start of their id if someone else has that name, so that an owner
 * removes the right one. Two tabs of one player do not count as duplicates.
 */
export function disambiguateNames<Person extends { id: string; name: string }>(
  people: readonly Person[],
): (Person & { label: string })[] {
  const idsByName = new Map<string, Set<string>>();
  for (const { id, name } of people) idsByName.set(name, (idsByName.get(name) ?? new Set<string>()).add(id));
  const lengths = new Map<string, number>();
  for (const [name, ids] of idsByName) if (ids.size > 1) lengths.set(name, distinctLengthOf([...ids]));
  return people.map((person) => {
    const length = lengths.get(person.name);
    return { ...person, label: length ? `${person.name} #${person.id.slice(0, length)}` : person.name };
  });
}

/** How many characters it takes to tell these ids apart. */
function distinctLengthOf(ids: string[]): number {
  let length = ID_CHARACTERS_SHOWN;
  while (new Set(ids.map((id) => id.slice(0, length))).size < ids.length) length++;
  return length;
}
