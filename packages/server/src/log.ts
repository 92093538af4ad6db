/** One line on standard error. The causes may hold users' text, so control characters are escaped. */
export function warn(message: string, cause?: unknown): void {
  const reason = cause instanceof Error ? `: ${cause.message}` : '';
  console.error(printable(`spillway: ${message}${reason}`));
}

export function printable(text: string): string {
  return text.replace(
    /\p{Cc}/gu,
    (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
}
