import { useSignal } from '@preact/signals';
import { formatCount } from '@spillway/shared/refusal';
import type { JSX } from 'preact';
import { boundTo } from './panel-state';

/** A list of more people than this is cut short, and can be searched. */
export const LONG_LIST = 40;

export interface ShortList<Person> {
  rows: Person[];
  /** The field to put over the rows, and the note to put under them. A short list has neither. */
  search: JSX.Element | null;
  rest: JSX.Element | null;
}

/** Cuts a long list of people to the first `length`, by `compare`, whose labels match a search. */
export function useShortList<Person extends { label: string }>(
  people: Person[],
  length: number,
  compare: (a: Person, b: Person) => number = () => 0,
): ShortList<Person> {
  const query = useSignal('');
  // The field stays while it has text, so that keys do not run shortcuts because somebody left.
  if (people.length <= LONG_LIST && query.value === '') return { rows: people, search: null, rest: null };
  const wanted = searchable(query.value.trim());
  const found = people.filter(({ label }) => !wanted || searchable(label).includes(wanted));
  const more = found.length - length;
  const note = more > 0 ? `And ${formatCount(more)} more. Search to find them.` : 'Nobody has that name.';
  return {
    rows: found.sort(compare).slice(0, length),
    search: (
      <div class="field">
        <input
          type="text"
          {...boundTo(query)}
          aria-label="Search by name"
          placeholder={`Search ${formatCount(people.length)} people`}
        />
      </div>
    ),
    rest: more > 0 || found.length === 0 ? <p class="quiet">{note}</p> : null,
  };
}

/** Drops case and accents. */
function searchable(text: string): string {
  return text
    .normalize('NFD')
    .replace(/\p{Diacritic}/gu, '')
    .toLowerCase();
}
