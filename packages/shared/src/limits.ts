/** Every bound on what users bring, each with its reason. `docs/hosts/limits.md` lists them for hosts. */
export const LIMITS = {
  /** Smallest and largest world. At the largest, the water still fits WebGPU's default buffer limits. */
  minSize: [16, 16, 16],
  maxSize: [1024, 256, 1024],
  /** Columns along a face of a planet, in steps of 32. */
  planetSide: [32, 512],
  /** Basins under a roof. Each brings at most four links, so this bounds the memory of caves. */
  roofedBasins: 500_000,
  /** A shape may hang over the world's edge, but not by much more than a world. */
  coordinate: 4096,
  radius: 256,
  /** Raising, lowering, flattening and smoothing search each column of their disc for its surface. */
  terrainRadius: 64,
  terrainAmount: 64,
  /** Voxels of one colour fill. Every machine in the room walks them between two frames. */
  fillVoxels: 1_000_000,
  /** The box of one move, such as 256 × 128 × 256, which is done between two frames. A column counts as at least 64. */
  moveVoxels: 8 * 1024 * 1024,
  /** Strokes that can be undone or redone, and the memory that they take, which is also what a save writes. */
  undo: {
    strokesPerPlayer: 200,
    strokes: 2048,
    bytes: 32 * 1024 * 1024,
    /** While the history is smaller than this, it also knows whose the older strokes are, for an owner to take back. */
    pastBytes: 8 * 1024 * 1024,
  },
  nameLength: 40,
  chatLength: 500,
  /** Replayed to a player who joins. */
  chatLines: 50,
  /** Of one player in ten seconds: more than anybody types or points in earnest. */
  linesPerTenSeconds: 10,
  pingsPerTenSeconds: 20,
  renamesPerTenSeconds: 30,
  /** The largest honest message is a piece of a stamp, 34 kB if it does not compress at all. */
  messageBytes: 64 * 1024,
  /** A sculpting player sends about 60, and a script at full speed about 500. */
  messagesPerSecond: 2000,
  /** Edits of one player that wait for the server. A replica holds back those past half of this. */
  waitingEdits: 128,
  /** Of one player. Edits past either rate wait their turn. A column counts as at least 64 voxels. */
  editsPerSecond: 480,
  voxelsPerSecond: 16 * 1024 * 1024,
  /** Of large edits in one frame of a room. A larger edit is done in slices. */
  voxelsAtOnce: 1024 * 1024,
  /** Of the snapshots that one player asks for. An honest repair is a few tiles. */
  repairBytesPerSecond: 256 * 1024,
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
  /** A wall across the widest world, four voxels thick. */
  gateColumns: 4096,
  /** In voxels, for one shower. The brush's are a fiftieth of this. */
  showerDepth: 1,
  /** Ten minutes, which is as long as a gauge remembers. */
  stormTicks: 18_000,
  /** That players can start from a page. */
  worlds: 500,
  /** Of one world. The automatic ones are thinned with age, and give way when the bytes run out. */
  checkpoints: { named: 20, automatic: 16, everyMinutes: 5, bytes: 256 * 1024 * 1024 },
  /** The latest players that a world lists for its owner, and those that it can keep out. */
  visitors: 500,
  removedPlayers: 500,
  /** A survey tile of one degree is 3,601 pixels a side. */
  heightmapPixels: 8192 * 8192,
  fileBytes: 256 * 1024 * 1024,
  /** What a PNG or TIFF unpacks to: the largest heightmap, at four bytes a pixel. */
  decodedBytes: 256 * 1024 * 1024,
  /** The JSON body of a request. The largest honest one names 40 copies. */
  requestBytes: 16 * 1024,
  /** Of all uploads that are arriving or waiting for their job: two of the largest file. */
  uploadBytes: 512 * 1024 * 1024,
  /** Of all exports that their askers have not yet read: two of the largest. */
  downloadBytes: 512 * 1024 * 1024,
  /** How long a body may pause, and how long all of it may take. The whole is just within `requestSeconds`. */
  bodySeconds: { pause: 20, whole: 590 },
  /** The longest life of a join code: a school day, or an evening that was planned the day before. */
  codeMinutes: 24 * 60,
  /** One for each pupil of a large class. */
  copiesAtOnce: 40,
  /** So many at once, and then so many a minute. `docs/hosts/routes.md` works out the odds of a guess. */
  rates: {
    /** Three slips for each of 32 pupils behind one address. */
    wrongCodesByAddress: { burst: 100, perMinute: 20 },
    wrongCodes: { burst: 1000, perMinute: 300 },
    wrongHostKeysByAddress: { burst: 40, perMinute: 2 },
    wrongHostKeys: { burst: 400, perMinute: 30 },
    /** Made, imported or copied with no host key. Three for each of 32 pupils. */
    worldsByAddress: { burst: 100, perMinute: 4 },
    /** Seats that were given. A page whose line keeps dropping asks for one every two seconds. */
    seatsByPlayer: { burst: 30, perMinute: 60 },
    /** A full world can come back four times over. */
    seatsByLink: { burst: 1024, perMinute: 1024 },
    /** Exports, copies, checkpoints and restores, each of which reads a whole world. Two for each of 32 pupils. */
    readsByLink: { burst: 64, perMinute: 20 },
    ownerRequests: { burst: 300, perMinute: 300 },
  },
  /** Addresses, players or links that one rate remembers, at about 200 bytes each. */
  rateKeys: 20_000,
  /** Jobs that a server holds at once, and those of one address or link. One runs, and the rest wait. */
  jobs: 192,
  jobsPerAsker: 48,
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
  /** For a request's headers or a TLS handshake, and for a whole request: the largest file at 3.6 Mbit/s. */
  headerSeconds: 15,
  requestSeconds: 600,
  /** For the database to answer /health. */
  healthSeconds: 3,
  /** For a stop, and within it for the answers under way. Service managers mostly kill after 30 or more. */
  stopSeconds: 20,
  drainSeconds: 3,
  /** Of worlds, that a browser keeps. At about 15 kB each they take a sixth of its storage. */
  thumbnails: 48,
  /** How many owner links a browser's cookie holds. They take 3,840 of the 4,096 bytes that a cookie may have. */
  ownedLinks: 180,
  /** How many former links of a world a browser still recognises in a bookmark. */
  knownLinks: 32,
} as const;
