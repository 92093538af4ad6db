/** The scripting interface of `spillway`. This file imports nothing: it is published as the package's types. */

/** x, y, z in whole voxels, with y up. */
export type Cell = readonly [number, number, number];

/** A box includes both its corners. A sphere holds the cells whose centres are within its radius. */
export type Shape = { box: readonly [Cell, Cell] } | { sphere: Cell; radius: number };

export type Edit =
  /** `paint` recolours the voxels that are there. A colour is `#rgb` or `#rrggbb`. */
  | { tool: 'add' | 'paint'; shape: Shape; color: string }
  /** `pour` adds as much water as the shape holds, `drain` takes the water in it, `flood` fills up to its top. */
  | { tool: 'remove' | 'pour' | 'drain' | 'flood'; shape: Shape };

export interface WorldOptions {
  /** Width, height and depth, from 16 each up to 1024, 256 and 1024. */
  size?: Cell;
  terrain?: 'valley' | 'empty';
  seed?: number;
  name?: string;
}

export interface Settings {
  /** How strongly a difference in height drives water: 64 to 2047. 714 is the Earth's gravity. */
  fluidity: number;
  /** The difference in height, in 1/65536 voxel, below which water comes to rest: 32 to 256. */
  threshold: number;
  /** How much of its flow water keeps from tick to tick: 0 to 255. */
  inertia: number;
  /** Radians by which water at rest rises toward +x and +z: −0.5 to 0.5. */
  tilt: readonly [number, number];
  /** How many times faster than real time a server runs the water: 0 (paused) to 8. */
  speed: number;
}

/** In voxels. The world's volume of water is exactly start + added − taken. */
export interface Ledger {
  start: number;
  added: number;
  taken: number;
}

export interface WorldReader {
  readonly size: Cell;
  /** Steps taken, 30 to a second. */
  readonly tick: number;
  /** Whether the last step changed nothing. */
  readonly asleep: boolean;
  readonly settings: Settings;
  readonly ledger: Ledger;
  /** A colour as `#rrggbb`; null for air, and outside the world. */
  voxel(x: number, y: number, z: number): string | null;
  /** The water, in voxels, of the basin that holds this cell; 0 in a solid voxel. */
  waterDepth(x: number, y: number, z: number): number;
  /** In voxels, exact. */
  waterVolume(): number;
  /** Of the voxels, the water and the settings. It is the same on every machine. */
  hash(): string;
}

/** A world with no server. A call that throws has changed nothing. */
export interface World extends WorldReader {
  edit(edit: Edit): void;
  configure(settings: Partial<Settings>): void;
  step(count?: number): void;
}

export interface ServerOptions {
  /** 2567 by default; 0 takes any free one. */
  port?: number;
  /** 127.0.0.1 by default. */
  host?: string;
  /** The folder that worlds are kept in; `spillway-data` by default. */
  data?: string;
}

export interface Server {
  readonly url: string;
  /** Resolves to the owner's link. */
  createWorld(options?: WorldOptions): Promise<string>;
  /** Saves every open world. */
  close(): Promise<void>;
}

export interface PlayerOptions {
  name?: string;
}

/** A script's seat in a shared world. It reconnects by itself until it is closed. */
export interface Player {
  /** A live replica. */
  readonly world: WorldReader;
  /** Resolves once the edit is stored and shows in `world`. Edits apply in the order of the calls. */
  edit(edit: Edit): Promise<void>;
  configure(settings: Partial<Settings>): Promise<void>;
  /** Has the server take steps now, even while paused, and resolves when `world` has followed. */
  step(count?: number): Promise<void>;
  close(): Promise<void>;
}

export declare function createWorld(options?: WorldOptions): World;
export declare function startServer(options?: ServerOptions): Promise<Server>;
export declare function connect(link: string, options?: PlayerOptions): Promise<Player>;
