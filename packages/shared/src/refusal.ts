/** Input that Spillway declines, with nothing changed. The message is written for whoever sent it. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
}

/** Formats a count for a message, such as 1,024. */
export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}
