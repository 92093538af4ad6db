/** Who may do what in a world. The server enforces it, and a page reads it to offer only what will work. */

/** The roles, ordered from the most rights to the fewest. A world has one link for each. */
export const ROLES = ['owner', 'edit', 'view'] as const;
export type Role = (typeof ROLES)[number];

/** The secret of each link. */
export type Links = Record<Role, string>;

/** What an owner has decided for everybody else. */
export interface OwnerRules {
  frozen: boolean;
  /** Whether only the owner can change the water's settings, control time, start storms and dry the world. */
  settingsLocked: boolean;
  chatOff: boolean;
}

export const DEFAULT_RULES: OwnerRules = { frozen: false, settingsLocked: false, chatOff: false };

/** A world's name and who may use it. Restoring a checkpoint leaves all of this as it is. */
export interface WorldAccess {
  name: string;
  rules: OwnerRules;
  links: Links;
  /** The public ids of players who may not join. */
  removed: string[];
}

/** The part of a world's access that one player is sent. */
export interface Permissions {
  /** The name of the world, not of the player. */
  name: string;
  role: Role;
  rules: OwnerRules;
}

export type Right = 'edit' | 'configure' | 'moderate' | 'chat' | 'ping';

export function hasRole(role: Role, min: Role): boolean {
  return ROLES.indexOf(role) <= ROLES.indexOf(min);
}

/** Returns why a player lacks a right, or null if they have it. */
export function whyDenied(right: Right, { role, rules }: Omit<Permissions, 'name'>): string | null {
  if (role === 'owner') return null;
  if (role === 'view') return 'This link is only for looking. Ask the owner for the edit link.';
  if (right === 'moderate') return 'Only the owner can do that.';
  if (right === 'ping') return null;
  if (right === 'chat') return rules.chatOff ? 'The owner has switched chat off.' : null;
  if (rules.frozen) return 'The owner has frozen this world.';
  return right === 'configure' && rules.settingsLocked
    ? "Only the owner can change this world's water."
    : null;
}

/** Returns why a player cannot steer a boat, or null if they can. Anybody may be a passenger. */
export function whyNoHelm(permissions: Omit<Permissions, 'name'>, isChallenge: boolean): string | null {
  return isChallenge ? 'Nobody can steer a boat in a challenge.' : whyDenied('edit', permissions);
}
