/** The page's own address: where its server is, and which world it shows. */

/** With any sub-path, and no last slash. */
export const BASE = location.origin + location.pathname.replace(/\/(index\.html)?$/, '');

export const HOME = `${BASE}/${location.search}`;

interface HistoryState {
  secret?: string;
  /** Whether the browser's list of worlds had the secret too. */
  isKept?: boolean;
}

export function secretInAddress(): string {
  return (history.state as HistoryState | null)?.secret ?? location.hash.slice(1);
}

export function openWorld(secret: string): void {
  location.hash = secret;
}

/**
 * An address bar ends up on projectors and in messages, so an owner's shows a harmless link. The real one stays in
 * the tab's history entry, which outlasts a reload and Back.
 */
export function hideSecret(secret: string, shown: string, isKept: boolean): void {
  history.replaceState({ secret, isKept } satisfies HistoryState, '', `#${shown}`);
}

/** Takes a secret that has left the list of worlds out of the history entry, or Back would bring it back. */
export function dropForgottenSecret(isStillKept: (secret: string) => boolean): void {
  const { secret, isKept } = (history.state ?? {}) as HistoryState;
  if (secret && isKept && !isStillKept(secret)) history.replaceState(null, '');
}

export function isThisComputerOnly(address: string): boolean {
  return /^(localhost|.*\.localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(new URL(address).hostname);
}
