/** Every bound on what users bring, each with its reason. `docs/limits.md` lists them for hosts. */
export const LIMITS = {
  /** Smallest and largest world. At the largest, the water still fits WebGPU's default buffer limits. */
  minSize: [16, 16, 16],
  maxSize: [1024, 256, 1024],
  /** Basins under a roof. Each brings at most four links, so this bounds the memory of caves. */
  roofedBasins: 500_000,
  /** A shape may hang over the world's edge, but not by much more than a world. */
  coordinate: 4096,
  radius: 256,
  nameLength: 40,
  /** The largest honest message is the list of tile hashes, 8 kB for the largest world. */
  messageBytes: 64 * 1024,
  /** A sculpting player sends about 60, and a script at full speed about 500. */
  messagesPerSecond: 2000,
  /** Edits of one player that wait for the server. A replica holds back those past half of this. */
  waitingEdits: 128,
  /** Edits of one player in one frame, so that a script cannot crowd out the others. */
  editsPerFrame: 16,
  /** Steps asked of a server in one go: ten minutes of water. */
  stepsAtOnce: 18_000,
  players: 256,
  /** Enough for each pupil of a class to have a few. Each moving boat costs every player about 110 bytes a second. */
  fixtures: { spring: 128, sink: 128, gate: 128, boat: 64, gauge: 16, fountain: 64 },
  /** A wall across the widest world, four voxels thick. */
  gateColumns: 4096,
  /** In voxels, for one shower. The brush's are a fiftieth of this. */
  showerDepth: 1,
  /** Ten minutes, which is as long as a gauge remembers. */
  stormTicks: 18_000,
  /** That players can start from a page. */
  worlds: 500,
  /** A survey tile of one degree is 3,601 pixels a side. */
  heightmapPixels: 8192 * 8192,
  fileBytes: 256 * 1024 * 1024,
} as const;
