/** Who may do what in a world. The server enforces it, and a page reads it to offer only what will work. */

/** From the most rights to the fewest. A world has one link for each. */
export const ROLES = ['owner', 'edit', 'view'] as const;
export type Role = (typeof ROLES)[number];

/** The secret of each link. */
export type Links = Record<Role, string>;

/** What an owner has decided for everybody else. */
export interface OwnerRules {
  frozen: boolean;
  /** The water's settings, time, storms and drying are the owner's alone. */
  settingsLocked: boolean;
  chatOff: boolean;
}

export const DEFAULT_RULES: OwnerRules = { frozen: false, settingsLocked: false, chatOff: false };

/** All about a world that restoring a checkpoint leaves as it is. */
export interface WorldAccess {
  name: string;
  rules: OwnerRules;
  links: Links;
  /** The public ids of players who may not come in. */
  removed: string[];
}

/** What a player is told of the house. */
export interface Permissions {
  name: string;
  role: Role;
  rules: OwnerRules;
}

export type Right = 'edit' | 'configure' | 'moderate' | 'chat' | 'ping';

export function hasRole(role: Role, min: Role): boolean {
  return ROLES.indexOf(role) <= ROLES.indexOf(min);
}

/** Why a player lacks a right, or null if they have it. */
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
