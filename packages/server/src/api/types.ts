/** The scripting interface of `spillway`. This file imports nothing: it is published as the package's types. */

/** x, y, z in whole voxels, with y up. */
export type Cell = readonly [number, number, number];

/** A box includes both its corners. A sphere holds the cells whose centres are within its radius. */
export type Shape =
  | { box: readonly [Cell, Cell] }
  | { sphere: Cell; radius: number }
  /** Upright. The cell is the middle of its lowest layer. */
  | { cylinder: Cell; radius: number; height: number }
  /** The cells within `radius` of a segment. However thin it is, they share faces, so it holds water. */
  | { line: readonly [Cell, Cell]; radius: number };

export type Material = 'matte' | 'glass' | 'metal' | 'glow';

export type Edit =
  /** `paint` recolours the voxels that are there. A colour is `#rgb` or `#rrggbb`. */
  | { tool: 'add' | 'paint'; shape: Shape; color: string; material?: Material }
  /** Recolours the voxels of one colour and material that are joined by faces to the one at `at`. */
  | { tool: 'fill'; at: Cell; color: string; material?: Material }
  /**
   * Moves the ground in a disc by up to `amount` layers, and by less toward the rim. `at` is the first air cell
   * over the ground, and the height that `flatten` works toward. `color` is for ground on the bare floor.
   */
  | {
      tool: 'raise' | 'lower' | 'flatten' | 'smooth';
      at: Cell;
      radius: number;
      amount: number;
      color?: string;
    }
  /** `pour` adds as much water as the shape holds, `drain` takes the water in it, `flood` fills up to its top. */
  | { tool: 'remove' | 'pour' | 'drain' | 'flood'; shape: Shape }
  /** A shower of up to 1 voxel, all at once, on the open ground within `radius` columns of a cell. */
  | { tool: 'rain'; at: Cell; radius: number; depth: number };

/** `rate` is in voxels a second, up to 2,000. */
export interface Source {
  kind: 'spring' | 'sink';
  at: Cell;
  rate: number;
}

/** Its box is wall for the lowest `height` layers, and air above. 0 is open. */
export interface Gate {
  kind: 'gate';
  box: readonly [Cell, Cell];
  height: number;
}

/** `at` is where it was launched. On a course it makes 2.5 voxels a second through the water. North is −z. */
export interface Boat {
  kind: 'boat';
  at: Cell;
  course: 'drift' | 'north' | 'east' | 'south' | 'west';
}

/** It counts the water that passes within `reach` columns to each side. */
export interface Gauge {
  kind: 'gauge';
  at: Cell;
  reach: number;
}

/** A jet of particles, at `speed` voxels a second, `lean` degrees from upright toward `heading` degrees from north. */
export interface Fountain {
  kind: 'fountain';
  at: Cell;
  mode: 'stop' | 'slide' | 'follow';
  /** The share of its speed that a particle keeps when it hits: 0 to 15/16. */
  bounce: number;
  speed: number;
  lean: number;
  heading: number;
}

/** Something placed in a world. Later versions may add kinds. */
export type Fixture = (Source | Gate | Boat | Gauge | Fountain) & { id: string };

type WithDefaults<Kind, Needed extends keyof Kind> = Pick<Kind, Needed> & Partial<Kind>;

export type NewFixture = { id?: string } & (
  | WithDefaults<Source, 'kind' | 'at'>
  | WithDefaults<Gate, 'kind' | 'box'>
  | WithDefaults<Boat, 'kind' | 'at'>
  | WithDefaults<Gauge, 'kind' | 'at'>
  | WithDefaults<Fountain, 'kind' | 'at'>
);

/** Any field that the fixture has, but its kind and a gate's box. Giving a boat an `at` launches it again there. */
export type FixtureChanges = Partial<
  Omit<Source, 'kind'> &
    Omit<Boat, 'kind'> &
    Omit<Gauge, 'kind'> &
    Omit<Fountain, 'kind'> &
    Pick<Gate, 'height'>
>;

/** Rain on top of the weather, in voxels a minute, for up to 600 seconds. 0 seconds ends a storm. */
export interface Storm {
  rain: number;
  seconds: number;
}

/** The height of the water's surface in voxels, and the voxels that passed in the second before. */
export interface GaugeReading {
  seconds: number;
  level: number;
  discharge: number;
}

/** Each list has a reading for every second, and at most 600. */
export interface GaugeLog {
  /** The latest, with seconds counted from the world's start. */
  recent: GaugeReading[];
  /** Since the latest storm began, and since the one before it did, with seconds counted from there. */
  storm: GaugeReading[];
  lastStorm: GaugeReading[];
}

/** Lengths are in metres. What is left out is as on the Earth, or is chosen to leave the sea room to move. */
export interface PlanetOptions {
  /** Columns along each of the six faces: a multiple of 32 up to 512, and 128 by default. */
  side?: number;
  /** 32 to 256. */
  layers?: number;
  metresPerLayer?: number;
  radius?: number;
  /** In metres a second, each second. */
  gravity?: number;
  /** The seconds of the turn under which it starts at rest; 0 for no spin. */
  day?: number;
  /** The first value of that setting: 1.94 by default, and 1 for an `ocean`. */
  bulge?: number;
}

export interface WorldOptions {
  /** Width, height and depth of a flat world, from 16 each up to 1024, 256 and 1024. */
  size?: Cell;
  terrain?: 'valley' | 'island' | 'canal' | 'caves' | 'fountains' | 'planet' | 'ocean' | 'sandbox' | 'empty';
  /** For a `planet` or an `ocean`. `depth` is that of the deepest sea. */
  planet?: PlanetOptions & { depth?: number };
  seed?: number;
  name?: string;
}

/** All but `name` are for a heightmap. */
export interface ImportOptions {
  name?: string;
  encoding?: 'grey' | 'terrarium' | 'terrain-rgb';
  /** In the file's own values. Ground at or under it is flooded. */
  seaLevel?: number;
  /**
   * Makes a planet of an equirectangular map. Give the metres of a step in the file's values, or else the true
   * heights of its lowest and highest ground. `depth` is for a map that shows no sea bed.
   * The options below are then refused.
   */
  planet?: PlanetOptions & { metresPerValue?: number; lowest?: number; highest?: number; depth?: number };
  /** Columns along the longer side. */
  size?: number;
  /** Layers from the lowest ground to the highest. */
  relief?: number;
  /** In pixels from the top left. */
  crop?: readonly [x: number, y: number, width: number, height: number];
  /** The true length of the longer side, and the true heights of the lowest and highest ground. */
  metres?: { across: number; low?: number; high?: number };
}

/** What a planet was made as. Its six faces lie side by side, three along x and two along z. */
export interface Planet extends Required<Omit<PlanetOptions, 'bulge'>> {
  /** The height in layers of 0 m, where the sea stood at the start. */
  seaLevel: number;
}

/** One column of a planet, in degrees north and east, and in metres over the sea at the start. */
export interface Survey {
  latitude: number;
  longitude: number;
  /** The top of its highest voxel. */
  ground: number;
  /** Of the water under the open sky; null if there is none. */
  surface: number | null;
  /** h_OQ: how far the water, or else the ground, stands over where it did at the start. */
  rise: number;
}

/** What pulls on a planet's sea. Angles are in degrees. Values that would lift the sea out of the world are refused. */
export interface GravitySettings {
  /** The planet's seconds for one turn; 0 for no spin. */
  day: number;
  /** Where the spin's axis comes out of the ground. */
  axisLatitude: number;
  axisLongitude: number;
  /** Multiplies the spin's bulge, to stand for the bulge's own attraction: 1 to 2.5. The Earth's is 1.94. */
  bulge: number;
  /** In masses of the Earth's moon; 0 for none. */
  moonMass: number;
  /** In radii of the planet: 3 to 200. */
  moonDistance: number;
  /** The sandbox's seconds for one circuit, up to 3,600; 0 holds it still. */
  moonOrbit: number;
  /** Where it stands overhead. The longitude is set as that of now, and read as that of tick 0. */
  moonLatitude: number;
  moonLongitude: number;
  /** How the difference in height between two columns is measured. */
  metric: 'Middle' | 'RadiusIntersection';
}

/** A flat world refuses changes to gravity, and a planet those to `tilt`, `edges` and `seaLevel`. */
export interface Settings extends GravitySettings {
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
  /** On all open ground, in voxels a minute: 0 to 7, in steps of about 0.027. */
  rain: number;
  evaporation: number;
  /** What is round the world: a wall, a drop that takes all water, or a sea. */
  edges: 'wall' | 'drain' | 'sea';
  /** In voxels. */
  seaLevel: number;
}

/** In voxels. The world's volume of water is exactly start + added − taken. */
export interface Ledger {
  start: number;
  added: number;
  taken: number;
}

export interface WorldReader {
  readonly size: Cell;
  /** Null in a flat world. */
  readonly planet: Planet | null;
  /** Steps taken, 30 to a second. */
  readonly tick: number;
  /** Whether the last step changed nothing. */
  readonly asleep: boolean;
  readonly settings: Settings;
  readonly ledger: Ledger;
  /** In the order that they were placed. */
  readonly fixtures: Fixture[];
  /** Where a boat is, to 1/256 voxel, and the way that it points along x and z; null if there is no such boat. */
  boat(id: string): { position: [number, number, number]; bow: [number, number] } | null;
  /** Null if there is no such gauge. */
  gauge(id: string): GaugeLog | null;
  /** A colour as `#rrggbb`; null for air, and outside the world. */
  voxel(x: number, y: number, z: number): string | null;
  /** The water, in voxels, of the basin that holds this cell; 0 in a solid voxel. */
  waterDepth(x: number, y: number, z: number): number;
  /** On a planet, the first air cell over the ground at so many degrees north and east. */
  cellAt(latitude: number, longitude: number): Cell;
  /** On a planet, the column of any cell. */
  survey(cell: Cell): Survey;
  /** In voxels, exact. */
  waterVolume(): number;
  /** Of the voxels, the water, the settings and the fixtures. It is the same on every machine. */
  hash(): string;
}

/** A world with no server. A call that throws has changed nothing. */
export interface World extends WorldReader {
  edit(edit: Edit): void;
  /** Takes back the latest edit that wrote voxels. It throws if there is none. Water is moved aside, never undone. */
  undo(): void;
  redo(): void;
  configure(settings: Partial<Settings>): void;
  /** Returns its id. */
  place(fixture: NewFixture): string;
  adjust(id: string, changes: FixtureChanges): void;
  dismantle(id: string): void;
  storm(storm: Storm): void;
  /** Takes all the water out. */
  dry(): void;
  step(count?: number): void;
}

export interface ServerOptions {
  /** 2567 by default; 0 takes any free one. */
  port?: number;
  /** 127.0.0.1 by default. */
  host?: string;
  /** The folder that worlds are kept in; `spillway-data` by default. */
  data?: string;
  /** A `postgres://` URL, to keep the worlds there instead. */
  database?: string;
  /** A `redis://` URL, to be one process of a cluster. It needs `database` and `publicAddress`. */
  redis?: string;
  /** Where players reach this very process of a cluster: a host, with any port and path but no scheme. */
  publicAddress?: string;
  /** The address that players open, with any sub-path, such as `https://example.org/sandbox`. */
  publicUrl?: string;
  /** Listens on every network, and has the page share links at this machine's address there. */
  lan?: boolean;
  /** Serves https, with `cert` and `key` or else a certificate that it makes and keeps in `data`. */
  https?: boolean;
  /** Paths of PEM files. */
  cert?: string;
  key?: string;
  /** Making a world over HTTP then takes this key. */
  hostKey?: string;
  /** Opens `/metrics` to whoever bears it. Without one, only this machine may read them. */
  metricsToken?: string;
  /** How many reverse proxies stand in front, whose X-Forwarded-For is believed; 0 by default. */
  trustProxy?: number;
  /** Past this many worlds, no more can be made over HTTP. */
  maxWorlds?: number;
  /** Worlds in play at once. */
  maxOpenWorlds?: number;
  /** In one world. */
  maxPlayers?: number;
  /** Megabytes that the open worlds may take together. */
  maxMemory?: number;
  /** Of the JSON lines on standard error; `warn` by default. */
  logLevel?: 'debug' | 'info' | 'warn' | 'error' | 'silent';
}

export interface Server {
  /** As this machine reaches it, such as `http://localhost:2567`. */
  readonly url: string;
  /** Resolves to the owner's link, at `publicUrl` if that is given. */
  createWorld(options?: WorldOptions): Promise<string>;
  /** The same for the bytes of a heightmap, a .vox model or a .spillway world. */
  importWorld(file: Uint8Array, options?: ImportOptions): Promise<string>;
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
  /** Takes back this player's latest edit that wrote voxels, but for cells that others have written since. */
  undo(): Promise<void>;
  redo(): Promise<void>;
  configure(settings: Partial<Settings>): Promise<void>;
  /** Resolves to its id. */
  place(fixture: NewFixture): Promise<string>;
  adjust(id: string, changes: FixtureChanges): Promise<void>;
  dismantle(id: string): Promise<void>;
  storm(storm: Storm): Promise<void>;
  dry(): Promise<void>;
  /** Has the server take steps now, even while paused, and resolves when `world` has followed. */
  step(count?: number): Promise<void>;
  close(): Promise<void>;
}

export declare function createWorld(options?: WorldOptions): World;
export declare function importWorld(file: Uint8Array, options?: ImportOptions): Promise<World>;
export declare function startServer(options?: ServerOptions): Promise<Server>;
export declare function connect(link: string, options?: PlayerOptions): Promise<Player>;
