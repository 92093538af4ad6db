/** Derives a script's view of each kind of fixture from the table of kinds, so that a new kind needs no edit here. */
import type { FIXTURE_KINDS, FixtureOf } from '@spillway/shared/fixtures/fixture';

type Specs = typeof FIXTURE_KINDS;
type SchemasOf<Kind extends keyof Specs> = ReturnType<Specs[Kind]['schema']>;
type NamesWhere<Fields, Value> = {
  [Name in keyof Fields]: Fields[Name] extends Value ? Name : never;
}[keyof Fields];

declare function summarizeKinds(): {
  [Kind in keyof Specs]: {
    fixture: FixtureOf<Kind>;
    listed: keyof SchemasOf<Kind>;
    // The template makes the compiler write out the names, where it would keep the alias and with it the schemas.
    optional: keyof Specs[Kind]['defaults'] | `${NamesWhere<SchemasOf<Kind>, { type: 'optional' }> & string}`;
    fixed: Specs[Kind] extends { fixed: readonly (infer Name extends string)[] } ? Name : never;
  };
};

// This never runs, as only types are imported from here. The compiler writes out the type that it infers for a value,
// whereas a type alias would publish the table itself, and with it every class that the kinds use.
/** Each kind's type, and the names of its fields that scripts see, may leave out, and cannot adjust. */
export const kindSummaries = summarizeKinds();

type Kinds = typeof kindSummaries;

/** A fixture with only the fields that its schema lists. Any other, such as a fitted gate's `voxel`, is private. */
export type PublicFixture<Kind extends keyof Kinds = keyof Kinds> = {
  [Each in Kind]: Pick<
    Kinds[Each]['fixture'],
    keyof Kinds[Each]['fixture'] & ('kind' | Kinds[Each]['listed'])
  >;
}[Kind];

export type FixtureToPlace = {
  [Kind in keyof Kinds]: Omit<PublicFixture<Kind>, Kinds[Kind]['optional']> & Partial<PublicFixture<Kind>>;
}[keyof Kinds];

/** The adjustable fields of all kinds in one type. Inferring a parameter turns their union into an intersection. */
export type AdjustableFields = {
  [Kind in keyof Kinds]: (fields: Omit<PublicFixture<Kind>, 'kind' | Kinds[Kind]['fixed']>) => void;
}[keyof Kinds] extends (fields: infer All) => void
  ? All
  : never;
