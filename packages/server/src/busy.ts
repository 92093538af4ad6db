/** A request that is in order but cannot be served now, and is worth making again. The message is for people. */
export class Busy extends Error {
  override readonly name = 'Busy';
}
