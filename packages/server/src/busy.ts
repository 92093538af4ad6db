/** A valid request that cannot be served now, and is worth retrying. The message is shown to users. */
export class Busy extends Error {
  override readonly name = 'Busy';
}
