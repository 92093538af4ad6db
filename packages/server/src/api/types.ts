/**
 * The scripting interface of `spillway`. The build bundles this file into `dist/index.d.ts`, so whatever it exports is
 * public. It takes its shapes from the rules in `shared`, and spells out only what scripts see differently.
 */
import type { RulesOf } from '@spillway/shared/challenges/challenge';
import type { ChallengeName } from '@spillway/shared/challenges/levels/catalog';
import type { ChallengeStatus } from '@spillway/shared/challenges/status';
import type { FillEdit } from '@spillway/shared/edits/commands/fill';
import type { TerrainEdit } from '@spillway/shared/edits/commands/ground';
import type { Paint } from '@spillway/shared/edits/commands/paint';
import type { PathEdit } from '@spillway/shared/edits/commands/path';
import type { RainEdit } from '@spillway/shared/edits/commands/rain';
import type { SandEdit } from '@spillway/shared/edits/commands/sand';
import type { WaterEdit } from '@spillway/shared/edits/commands/water-brush';
import type { Shape } from '@spillway/shared/edits/shapes/shapes';
import type { Encoding } from '@spillway/shared/formats/heightmap/heightmap';
import type { TerrainName } from '@spillway/shared/terrain/generators/catalog';
import type { HeightmapOptions } from '@spillway/shared/terrain/import/heightmap-plan';
import type { PlanetOptions as RulePlanetOptions } from '@spillway/shared/terrain/planet-plan';
import type { Vec3 } from '@spillway/shared/vector';
import type { GroundKind } from '@spillway/shared/voxels/ground-kinds';
import type { Material } from '@spillway/shared/voxels/palette';
import type { GravitySettings, Settings as RuleSettings } from '@spillway/shared/water/settings';
import type { AdjustableFields, FixtureToPlace, PublicFixture } from './fixture-types';

export type { GravitySettings, GroundKind, Material, Shape };

/** x, y, z in whole voxels, with y up. */
export type Cell = Vec3;

/**
 * A change to the voxels, the sand or the water. A colour is `#rgb` or `#rrggbb`. Its `kind` sets how rough it is to water.
 * A flood breaks the kinds `wood` and `leaves`, which can also be given as the `material`.
 *
 * - `add` fills a shape with voxels, `remove` empties it, and `paint` recolours the voxels that are there.
 * - `fill` recolours the voxels of one colour and material that are joined by faces to the one at `at`.
 * - `raise`, `lower`, `flatten` and `smooth` move the ground in a disc by up to `amount` layers, and by less toward the
 *   rim. `flatten` works toward the height of `at`. If `at` is on sand, they move sand alone, by fractions of a voxel.
 * - `path` builds a channel, a wall, a pipe or an aqueduct along a line of points.
 * - `sand` pours a smooth heap, `amount` voxels deep in the middle. A negative amount scoops.
 * - `pour` adds as much water as the shape holds, `drain` takes the water in it, and `flood` fills up to its top.
 * - `rain` drops up to 1 voxel of water, all at once, on the open ground within `radius` columns of a cell.
 *
 * A box includes both its corners. A sphere holds the cells whose centres are within its radius.
 */
export type Edit =
  | ({ tool: 'add' | 'paint'; shape: Shape } & Paint)
  | { tool: 'remove' | WaterEdit['tool']; shape: Shape }
  | FillEdit
  | TerrainEdit
  | PathEdit
  | RainEdit
  | SandEdit
  | { tool: 'setChallenge'; rules: ChallengeRules }
  | { tool: 'endChallenge' };

/**
 * A spring or a sink. `rate` is in voxels a second, up to 2,000. So is a spring's `sand`, up to 100. A spring also gives
 * the rain of its `catchment`, which is up to 100,000 columns of land beyond the world.
 */
export type Source = PublicFixture<'spring'>;

/** A gate's box is wall for the lowest `height` layers, and air above. 0 is open. */
export type Gate = PublicFixture<'gate'>;

/** `at` is where the boat was launched. On a course it makes 2.5 voxels a second through the water. North is −z. */
export type Boat = PublicFixture<'boat'>;

/** A gauge counts the water that passes within `reach` columns to each side. */
export type Gauge = PublicFixture<'gauge'>;

/**
 * A jet of particles, at `speed` voxels a second, `lean` degrees from upright toward `heading` degrees from north.
 * `bounce` is the share of its speed that a particle keeps when it hits: 0 to 15/16. With a `rate`, in voxels a
 * second, it gives real water where the jet lands.
 */
export type Fountain = PublicFixture<'fountain'>;

/** Something placed in a world. Later versions may add kinds. */
export type Fixture = PublicFixture & { id: string };

/** A fixture to place. The id, and any field that has a default, may be left out. */
export type NewFixture = FixtureToPlace & { id?: string };

/** Any field that the fixture has, but its kind and a gate's box. Giving a boat an `at` launches it again there. */
export type FixtureChanges = Partial<AdjustableFields>;

/** Rain on top of the weather, in voxels a minute, for up to 600 seconds or 72 hours of a real place. 0 seconds ends a storm. */
export interface Storm {
  rain: number;
  seconds: number;
}

/** A storm in real units: one spell of steady rain, or a table of up to 300 in turn. */
export type RealStorm = Spell | { table: readonly Spell[] };

export interface Spell {
  mmPerHour: number;
  hours: number;
}

/** What one of each of a world's own units is in real ones. In a world with no scale, a voxel is a metre. */
export interface Scale {
  metresPerColumn: number;
  metresPerLayer: number;
  /** The height of the world's floor. */
  baseMetres: number;
  /** A second of the world's clock, or 30 ticks, in real seconds. */
  secondsPerSecond: number;
  /** A speed of a voxel a second. */
  metresPerSecond: number;
  /** A voxel of water. */
  cubicMetres: number;
  /** A discharge of a voxel a second. */
  cubicMetresPerSecond: number;
  /** A rain of a voxel a minute. */
  mmPerHour: number;
}

/** One sample of a gauge: the water's level in voxels, and the voxels of water that passed in the second before. */
export interface GaugeReading {
  seconds: number;
  level: number;
  discharge: number;
}

/** Each list has a reading for every second, and at most 600. */
export interface GaugeLog {
  /** The latest readings, with seconds counted from the world's start. */
  recent: GaugeReading[];
  /** The readings since the latest storm began, with seconds counted from its start. `lastStorm` has the storm before. */
  storm: GaugeReading[];
  lastStorm: GaugeReading[];
}

/**
 * Lengths are in metres, and `gravity` is in metres a second, each second. What is left out is as on the Earth, or is
 * chosen to leave the sea room to move. `side` is a multiple of 32 up to 512, and 128 by default. `layers` is 32 to 256.
 * `bulge` is 1.94 by default, and 1 for an `ocean`.
 */
export type PlanetOptions = RulePlanetOptions;

/** How a challenge stands. */
export type Challenge = ChallengeStatus;
export type ChallengeRules = RulesOf<Fixture['kind'], FixtureChanges>;

export interface WorldOptions {
  /** Makes a built-in challenge. It has its own land, so it takes no other option but `name`. */
  challenge?: ChallengeName;
  /** Width, height and depth of a flat world, from 16 each up to 1024, 256 and 1024. */
  size?: Cell;
  terrain?: TerrainName;
  /** The options of a `planet` or an `ocean`. `depth` is that of the deepest sea. */
  planet?: PlanetOptions & { depth?: number };
  /**
   * The height of the ground in each column, in voxels, to 1/4096: from 0 to the world's height. A grid goes row by row,
   * so column x, z is at `z * width + x`. It needs the terrain `empty`.
   */
  ground?: ArrayLike<number>;
  /** The depth of loose sand on that ground, as such a grid. */
  sand?: ArrayLike<number>;
  /** The level of the water in each column, as such a grid. A level at or under the ground or its sand is dry. */
  water?: ArrayLike<number>;
  /** Makes the world a real place, with columns and layers of 0.01 m to 100 km. It needs the terrain `empty`. */
  scale?: { metresPerColumn: number; metresPerLayer: number; baseMetres?: number };
  seed?: number;
  name?: string;
}

/** All options but `name` apply only to a heightmap. With `planet`, only `seaLevel` and `encoding` apply. */
export interface ImportOptions extends Partial<HeightmapOptions> {
  /** How a picture's pixels stand for heights. */
  encoding?: Encoding;
  /** Which tile of a web map a PNG is, such as `'11/385/803'`. That gives it its place and its scale. */
  tile?: string;
}

/** The fixed properties of a planet. Its six faces lie side by side, three along x and two along z. */
export interface Planet extends Required<Omit<PlanetOptions, 'bulge'>> {
  /** The height in layers of 0 m, where the sea stood at the start. */
  seaLevel: number;
}

/** One column of a planet, in degrees north and east, and in metres over the sea at the start. */
export interface Survey {
  latitude: number;
  longitude: number;
  /** The top of the column's highest voxel. */
  ground: number;
  /** The surface of the water under the open sky; null if there is none. */
  surface: number | null;
  /** h_OQ: how far the water, or else the ground, stands over where it did at the start. */
  rise: number;
}

/**
 * The settings in a script's units. A flat world refuses changes to gravity, and a planet those to `tilt` and to
 * what surrounds a world. Gravity that would lift the sea out of the world is refused. `moonLongitude` is set as that of now, and
 * read as that of tick 0. `bulge` is 1 to 2.5 (the Earth's is 1.94), `moonDistance` 3 to 200, and `moonOrbit` up to 3,600.
 */
export interface Settings extends Omit<RuleSettings, 'slope' | 'tide' | 'swell'> {
  /** How strongly a difference in height drives water: 64 to 2047. 714 is the Earth's gravity. */
  fluidity: number;
  /** The difference in height, in 1/65536 voxel, below which water comes to rest: 0 to 256. */
  threshold: number;
  /** How much of its flow water keeps from tick to tick, in 1/256: 0 to 256. */
  inertia: number;
  /** Manning's n for all ground: 0 (no friction) to 1, or null to go by the kind of ground. */
  roughness: number | null;
  /** How fast currents carry sand and break wood: 0 to 8, and 1 by default. 0 holds both still. */
  erosion: number;
  /** What all ground but paving soaks up, in mm/h: 0 (the default) to 1000, or null to go by the kind of ground. */
  soak: number | null;
  /** Radians by which water at rest rises toward +x and +z: −0.5 to 0.5. */
  tilt: readonly [number, number];
  /** How many times faster than real time a server runs the water: 0 (paused) to 8. */
  speed: number;
  /** The rain on all open ground, in voxels a minute: 0 to 7, in steps of about 0.027. */
  rain: number;
  evaporation: number;
  /**
   * What lies beyond each side that `sides` leaves null: a wall, a drop that takes all water, or a sea that
   * reflects waves. Setting it sets all `sides` to null, but for those that the same call gives.
   */
  edges: RuleSettings['edges'];
  /** What lies beyond each side. A sea here lets waves leave. North is z = 0. */
  sides: RuleSettings['sides'];
  /** The height of the surrounding sea, in voxels. */
  seaLevel: number;
  /** The tide has a range of 0 to 32 voxels, and a period of 10 to 86,400 seconds. It starts at `seaLevel`, rising. */
  tide: { range: number; period: number };
  /** Waves that come in from the sea: 0 to 8 voxels from trough to crest, and 2 to 60 seconds apart. */
  swell: { height: number; period: number };
  /** The time of day now: 0 to 24, and 14 by default. It only lights the picture. */
  hour: number;
  /** How long 24 hours take, in whole seconds of simulated time: 60 to 86,400, or 0 to hold the hour still. */
  dayLength: number;
}

/** Any of the settings. `sides`, `tide` and `swell` keep the fields that are left out. */
export interface SettingsChanges extends Partial<Omit<Settings, 'sides' | 'tide' | 'swell'>> {
  sides?: Partial<Settings['sides']>;
  tide?: Partial<Settings['tide']>;
  swell?: Partial<Settings['swell']>;
}

/** An account of the world's water, in voxels. Its volume is exactly start + added − taken. */
export interface Ledger {
  start: number;
  added: number;
  taken: number;
}

export interface WorldReader {
  readonly size: Cell;
  /** The planet's properties; null in a flat world. */
  readonly planet: Planet | null;
  /** Steps taken, 30 to a second. */
  readonly tick: number;
  /** Whether the last step changed nothing, and no tide or swell is running. */
  readonly asleep: boolean;
  readonly settings: Settings;
  readonly ledger: Ledger;
  /** The phase, the budget and the score of the world's challenge; null in free play. */
  readonly challenge: Challenge | null;
  /** The fixtures, in the order that they were placed. */
  readonly fixtures: Fixture[];
  /** Where a boat is, to 1/256 voxel, and the way that it points along x and z; null if there is no such boat. */
  boat(id: string): { position: [number, number, number]; bow: [number, number] } | null;
  /** A gauge's readings; null if there is no such gauge. */
  gauge(id: string): GaugeLog | null;
  /**
   * A wheel's last whole second: its power in watts, the discharge and the current in voxels a second, and the head and the
   * water's depth in voxels. It is null if there is no such wheel.
   */
  wheel(
    id: string,
  ): { power: number; discharge: number; head: number; current: [number, number]; depth: number } | null;
  /** The voxels that a pump or a valve passed in the last whole second; null if there is no such fixture. */
  flow(id: string): number | null;
  /** How brightly a lamp shines, from 0 to 1; null if there is no such lamp. */
  lamp(id: string): { brightness: number } | null;
  /** A colour as `#rrggbb`; null for air, and outside the world. */
  voxel(x: number, y: number, z: number): string | null;
  /** The water, in voxels, of the basin that holds this cell; 0 in a solid voxel. */
  waterDepth(x: number, y: number, z: number): number;
  /** The current along x and z in the basin that holds this cell, in voxels a second, averaged over its depth. */
  velocity(x: number, y: number, z: number): [x: number, z: number];
  /** A grid of the basins under the open sky, in voxels and voxels a second. Column x, z is at `z * width + x`. */
  field(name: 'depth' | 'bed' | 'sand' | 'speed'): Float64Array;
  /** All the sand in the world, in voxels. It equals `start + added − taken` of `sandLedger`. */
  sandVolume(): number;
  readonly sandLedger: Ledger;
  /** The part of the ledger's `taken` that the ground has soaked up, in voxels. */
  readonly soaked: number;
  readonly scale: Scale;
  /** Returns the first air cell over the ground at so many degrees north and east. It needs a planet. */
  cellAt(latitude: number, longitude: number): Cell;
  /** Describes the column that holds a cell. It needs a planet. */
  survey(cell: Cell): Survey;
  /** The exact volume of all the water, in voxels. */
  waterVolume(): number;
  /** A hash of the voxels, the water, the settings and the fixtures. It is the same on every machine. */
  hash(): string;
}

/** A world with no server. A call that throws has changed nothing. */
export interface World extends WorldReader {
  edit(edit: Edit): void;
  /** Takes back the latest edit of voxels or sand. It throws if there is none. Water is moved aside, never undone. */
  undo(): void;
  redo(): void;
  configure(settings: SettingsChanges): void;
  /** Places a fixture, and returns its id. */
  place(fixture: NewFixture): string;
  adjust(id: string, changes: FixtureChanges): void;
  dismantle(id: string): void;
  storm(storm: Storm | RealStorm): void;
  /** Begins a flood's record with no storm, as for a dam break. Each storm begins one by itself. */
  recordFlood(): void;
  /**
   * A grid of a flood's greatest depth in metres, its greatest speed in m/s, or its arrival in real seconds, with NaN for
   * never. It is null if there was no such flood.
   */
  floodMap(layer: 'depth' | 'speed' | 'arrival', flood?: 'latest' | 'previous'): Float32Array | null;
  /** Takes all the water out. */
  dry(): void;
  /** Ends the building phase of a challenge, and lets the water go. */
  release(): void;
  /** Puts back a challenge's water, sand and damage, and keeps what was built. */
  retry(): void;
  /** In a challenge, steps are taken only from Release to the verdict. */
  step(count?: number): void;
}

export interface ServerOptions {
  /** The port to listen on: 2567 by default, and 0 for any free one. */
  port?: number;
  /** The address to listen on: 127.0.0.1 by default. */
  host?: string;
  /** The folder that worlds are kept in; `spillway-data` by default. */
  data?: string;
  /** A `postgres://` URL, to keep the worlds in that database and not in `data`. */
  database?: string;
  /** A `redis://` URL, to be one process of a cluster. It needs `database` and `publicAddress`. */
  redis?: string;
  /** Where players reach this one process of a cluster: a host, with any port and path but no scheme. */
  publicAddress?: string;
  /** The address that players open, with any sub-path, such as `https://example.org/sandbox`. */
  publicUrl?: string;
  /** Listens on every network, and has the page share links at this machine's address there. */
  lan?: boolean;
  /** Serves https, with `cert` and `key` or else a certificate that it makes and keeps in `data`. */
  https?: boolean;
  /** The paths of the certificate and of its private key, both in PEM. */
  cert?: string;
  key?: string;
  /** If this key is set, making a world over HTTP needs it. */
  hostKey?: string;
  /** A bearer token for `/metrics`. Without one, only this machine may read them. */
  metricsToken?: string;
  /** How many reverse proxies in front of the server are trusted to set X-Forwarded-For; 0 by default. */
  trustProxy?: number;
  /** Once the server has this many worlds, no more can be made over HTTP. */
  maxWorlds?: number;
  /** How many worlds may be open at once. */
  maxOpenWorlds?: number;
  /** How many players one world takes. */
  maxPlayers?: number;
  /** Megabytes that the open worlds may take together. */
  maxMemory?: number;
  /** How many threads run the worlds: one for each core by default. With 0 they run on the caller's thread. */
  threads?: number;
  /** Where the page fetches Terrarium tiles: a URL with `{z}`, `{x}` and `{y}`, or `off`. By default, from AWS. */
  tiles?: string;
  /** Whose data those tiles are. It stays with each world that is made of them. */
  tilesCredit?: string;
  /** The greatest zoom of those tiles; 15 by default. */
  tilesMaxZoom?: number;
  /** The level of the JSON log on standard error; `warn` by default. */
  logLevel?: 'debug' | 'info' | 'warn' | 'error' | 'silent';
}

export interface Server {
  /** The server's address from this machine, such as `http://localhost:2567`. */
  readonly url: string;
  /** Makes a world, and resolves to its owner link, at `publicUrl` if that is given. */
  createWorld(options?: WorldOptions): Promise<string>;
  /** Makes a world from a heightmap, a .vox model or a .spillway file, and resolves to its owner link. */
  importWorld(file: Uint8Array, options?: ImportOptions): Promise<string>;
  /** Saves every open world, and stops the server. */
  close(): Promise<void>;
}

export interface PlayerOptions {
  name?: string;
}

/** A script's seat in a shared world. It reconnects by itself until it is closed. */
export interface Player {
  /** A live replica of the shared world. */
  readonly world: WorldReader;
  /** Resolves once the edit is stored and shows in `world`. Edits apply in the order of the calls. */
  edit(edit: Edit): Promise<void>;
  /** Takes back this player's latest edit of voxels or sand, but for cells that others have written since. */
  undo(): Promise<void>;
  redo(): Promise<void>;
  configure(settings: SettingsChanges): Promise<void>;
  /** Places a fixture, and resolves to its id. */
  place(fixture: NewFixture): Promise<string>;
  adjust(id: string, changes: FixtureChanges): Promise<void>;
  dismantle(id: string): Promise<void>;
  storm(storm: Storm | RealStorm): Promise<void>;
  dry(): Promise<void>;
  release(): Promise<void>;
  retry(): Promise<void>;
  /** Has the server take steps now, even while paused, and resolves when `world` has followed. */
  step(count?: number): Promise<void>;
  close(): Promise<void>;
}

export declare function createWorld(options?: WorldOptions): World;
export declare function importWorld(file: Uint8Array, options?: ImportOptions): Promise<World>;
export declare function startServer(options?: ServerOptions): Promise<Server>;
export declare function connect(link: string, options?: PlayerOptions): Promise<Player>;
