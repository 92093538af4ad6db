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
  /** Raising, lowering, flattening and smoothing search each column of their disc for its surface. */
  terrainRadius: 128,
  terrainAmount: 64,
  /** Voxels of one colour fill. Every machine in the room walks them between two frames. */
  fillVoxels: 1_000_000,
  /** Strokes that can be undone or redone, and the memory that they take, which is also what a save writes. */
  undo: { strokesPerPlayer: 200, strokes: 2048, bytes: 32 * 1024 * 1024 },
  nameLength: 40,
  chatLength: 500,
  /** Replayed to a player who joins. */
  chatLines: 50,
  /** Of one player in ten seconds: more than anybody types or points in earnest. */
  linesPerTenSeconds: 10,
  pingsPerTenSeconds: 20,
  /** The largest honest message is a piece of a stamp, 34 kB if it does not compress at all. */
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
  /** In all the worlds of one process. Sending each a frame takes a third of a core. */
  serverPlayers: 1024,
  /** Tabs of one browser in one world. */
  connectionsPerPlayer: 8,
  /** Seats of one link that are promised and not yet taken: twice a full room that comes back at once. */
  reservations: 512,
  /** Queued for one socket. The feed paces itself far below this. */
  socketBytes: 16 * 1024 * 1024,
  /** Rooms of one process, which share one core. */
  openWorlds: 64,
  /** What the open worlds of one process may take together. */
  memoryBytes: 2048 * 1024 * 1024,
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
  /** What a PNG or TIFF unpacks to: the largest heightmap, at four bytes a pixel. */
  decodedBytes: 256 * 1024 * 1024,
  /** Imports, exports and new worlds that a server holds at once. One runs, and the rest wait. */
  jobs: 4,
  /** Several times what the largest world takes on a small machine. */
  jobSeconds: 120,
  /** What the server may grow by during one: enough for the largest heightmap and the largest world. */
  jobBytes: 2048 * 1024 * 1024,
  /** In a .vox file, clones counted. At four bytes each they still fit the largest file. */
  voxVoxels: 64_000_000,
  /** Nodes of a .vox scene graph with its clones unfolded, and how deep they nest. A large scene has a few thousand. */
  voxNodes: 100_000,
  voxDepth: 256,
  /** Chunks, keyframes and attributes of a .vox file, each of which takes far more memory than its bytes. */
  voxRecords: 500_000,
  /** About 220 MB of glTF. */
  glbTriangles: 6_000_000,
  /** The JSON of a .spillway file. With every gauge's logbook full it is about 1 MB. */
  worldHeaderBytes: 4 * 1024 * 1024,
  /** In voxels, in a .spillway file. The steepest tilt piles water about 1,400 high in the largest world. */
  waterHead: 4096,
} as const;
