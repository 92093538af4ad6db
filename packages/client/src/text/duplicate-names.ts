const ID_CHARACTERS_SHOWN = 3;

/**
 * Labels each person with their name, plus the start of their id if someone else has that name, so that an owner
 * removes the right one. Two tabs of one player do not count as duplicates.
 */
export function disambiguateNames<Person extends { id: string; name: string }>(
  people: readonly Person[],
): (Person & { label: string })[] {
  return people.map((person) => {
    const isDuplicate = people.some(({ id, name }) => name === person.name && id !== person.id);
    const suffix = isDuplicate ? ` #${person.id.slice(0, ID_CHARACTERS_SHOWN)}` : '';
    return { ...person, label: person.name + suffix };
  });
}
