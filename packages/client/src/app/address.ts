/** The page's own address: where its server is, and which world it shows. */

/** With any sub-path, and no last slash. */
export const BASE = location.origin + location.pathname.replace(/\/(index\.html)?$/, '');

export const HOME = `${BASE}/${location.search}`;

export function secretInAddress(): string {
  return (history.state as { secret?: string } | null)?.secret ?? location.hash.slice(1);
}

export function enter(secret: string): void {
  location.hash = secret;
}

/**
 * An address bar ends up on projectors and in messages, so an owner's shows a harmless link. The real one stays in
 * the tab's history entry, which outlasts a reload and Back.
 */
export function disguise(secret: string, shown: string): void {
  history.replaceState({ secret }, '', `#${shown}`);
}

export function isThisComputerOnly(address: string): boolean {
  return /^(localhost|.*\.localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(new URL(address).hostname);
}
