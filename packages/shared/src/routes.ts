/** The bodies of the HTTP routes, which the server and the page share. `docs/hosts/routes.md` lists the routes. */
import type { Links, OwnerRules, Role } from './sync/protocol/access';

export interface ServerInfo {
  version: string;
  /** Whether making a world takes the host key. */
  needsHostKey: boolean;
  /** The address to give to others, where the server knows a better one than the page's own. No last slash. */
  publicUrl: string | null;
}

export interface JoinCode {
  /** As it is written on a board, such as `K7MQ-4XDP`. */
  code: string;
  role: Exclude<Role, 'owner'>;
  expiresInSeconds: number;
}

export interface WorldInfo {
  /** The same for all its links. It opens nothing. */
  id: string;
  name: string;
  role: Role;
  rules: OwnerRules;
  /** The asker's own link, and those with fewer rights. */
  links: Partial<Links>;
  /** Only the owner is told of it. */
  code: JoinCode | null;
  /** Whether the owner keeps out the player whose token came with the request, if one did. */
  removed?: boolean;
}

export interface OwnedWorld {
  id: string;
  name: string;
  /** The secret of the owner link. */
  secret: string;
}

export interface NewWorld {
  id: string;
  name: string;
  links: Links;
}

export interface Visitor {
  /** The public id, as in the roster. */
  id: string;
  name: string;
  /** ISO 8601. */
  seenAt: string;
  removed: boolean;
}

export interface Checkpoint {
  id: string;
  /** Null for an automatic one. */
  name: string | null;
  /** ISO 8601. */
  createdAt: string;
  /** It holds the world as it was just before a restore. */
  beforeRestore?: true;
}
