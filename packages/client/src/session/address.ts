/** The page's own address: where its server is, and which world it shows. */

/** The server's URL, with its sub-path if it has one, and without a trailing slash. */
export const BASE = location.origin + location.pathname.replace(/\/(index\.html)?$/, '');

export const HOME = `${BASE}/${location.search}`;

interface HistoryState {
  secret?: string;
  /** Whether the secret was also stored in the browser's list of recent worlds. */
  isKept?: boolean;
}

/** A link's fragment is its secret, and then any parameters after an `&`, such as a viewpoint. */
function splitFragment(): [secret: string, parameters: string] {
  const [secret, ...parameters] = location.hash.slice(1).split('&');
  return [secret, parameters.join('&')];
}

export function secretInAddress(): string {
  return (history.state as HistoryState | null)?.secret ?? splitFragment()[0];
}

export function parametersInAddress(): string {
  return splitFragment()[1];
}

export function dropParameters(): void {
  history.replaceState(history.state, '', `#${splitFragment()[0]}`);
}

export function openWorld(secret: string): void {
  location.hash = secret;
}

/**
 * Shows the secret `shown` in the address bar in place of the real one, because address bars end up on projectors and
 * in messages. The real secret stays in the tab's history entry, which survives a reload and Back.
 */
export function hideSecret(secret: string, shown: string, isKept: boolean): void {
  history.replaceState({ secret, isKept } satisfies HistoryState, '', `#${shown}`);
}

/** Removes a secret from the history entry once its world has been forgotten, so that Back cannot restore it. */
export function dropForgottenSecret(isStillKept: (secret: string) => boolean): void {
  const { secret, isKept } = (history.state ?? {}) as HistoryState;
  if (secret && isKept && !isStillKept(secret)) history.replaceState(null, '');
}

export function isThisComputerOnly(address: string): boolean {
  return /^(localhost|.*\.localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(new URL(address).hostname);
}
