/** The bodies of the HTTP routes, which the server and the page share. `docs/hosts/routes.md` lists the routes. */
import type { ChallengeStatus } from './challenges/status';
import type { Links, OwnerRules, Role } from './sync/protocol/access';
import type { TileSource } from './terrain/fetch/tile-source';

export interface ServerInfo {
  version: string;
  /** Whether making a world takes the host key. */
  needsHostKey: boolean;
  /** The address to share, if the server knows a better one than the page's own. It has no trailing slash. */
  publicUrl: string | null;
  /** Where the page may fetch heights from, or null if the host has turned that off. */
  tiles: TileSource | null;
}

export interface JoinCode {
  /** The code as people write it, such as `K7MQ-4XDP`. */
  code: string;
  role: Exclude<Role, 'owner'>;
  expiresInSeconds: number;
}

export interface WorldInfo {
  /** The world's id, which is the same for all its links and gives no access. */
  id: string;
  name: string;
  role: Role;
  rules: OwnerRules;
  /** The caller's own link, and the links with fewer rights. */
  links: Partial<Links>;
  /** The current join code. Only the owner is sent it. */
  code: JoinCode | null;
  /** Whether the owner has removed the calling player. It is set only if the request had a player's token. */
  removed?: boolean;
}

export interface ChallengeInfo {
  /** Whether a room has the world open. If not, the challenge is as it was last stored. */
  isOpen: boolean;
  players: number;
  /** Null in free play. It is left out if the world is not open and the request was only for an open one. */
  challenge?: ChallengeStatus | null;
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

/** A player who has joined a world, as the world's owner sees them in the list of people. */
export interface Visitor {
  /** The public id, as in the roster. */
  id: string;
  name: string;
  /** When the player was last seen, in ISO 8601. */
  seenAt: string;
  removed: boolean;
}

export interface Checkpoint {
  id: string;
  /** An automatic checkpoint has no name. */
  name: string | null;
  /** When the checkpoint was made, in ISO 8601. */
  createdAt: string;
  /** Marks a checkpoint that holds the world as it was just before a restore. */
  beforeRestore?: true;
}

/** The name of the checkpoints that the server keeps just before a flood starts to break things. */
export const BEFORE_THE_FLOOD = 'Before the flood broke anything';
