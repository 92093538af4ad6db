/** Every limit on what users can send or ask for, each with its reason. `docs/hosts/limits.md` lists them for hosts. */
export const LIMITS = {
  /**
   * The smallest and the largest world, in voxels. In the largest, the water still fits WebGPU's default
   * buffer limits.
   */
  minSize: [16, 16, 16],
  maxSize: [1024, 256, 1024],
  /** The largest terrain that a request can ask for. A few bytes ask for it, so it is less than an upload can make. */
  requestedSize: [512, 128, 512],
  /** The range of a planet face's side, in columns. A side is a multiple of 32. */
  planetSide: [32, 512],
  /** How many basins can be under a roof. Each adds at most four links, so this bounds the memory of caves. */
  roofedBasins: 500_000,
  /** The largest coordinate of a shape. A shape may hang over the world's edge, but not by much more than a world. */
  coordinate: 4096,
  radius: 256,
  /** The largest radius for raising, lowering, flattening and smoothing, which search every column for its surface. */
  terrainRadius: 64,
  /** How many layers one terrain edit can change a column by. */
  terrainAmount: 64,
  /** How many voxels one colour fill can reach. Every machine in the room visits them between two frames. */
  fillVoxels: 1_000_000,
  /**
   * The largest box of a move, such as 256 × 128 × 256. A move runs between two frames. A column counts as at
   * least 64 voxels.
   */
  moveVoxels: 8 * 1024 * 1024,
  /** A path's points, its length and width in columns, and its height in layers. It is built between two frames. */
  path: { points: 32, length: 512, width: 15, height: 32 },
  /** How many strokes can be undone or redone, and how much memory they may take. A save writes that much too. */
  undo: {
    strokesPerPlayer: 200,
    /** A hundred players who each make a stroke a second can undo those of the last 80 seconds. */
    strokes: 8192,
    bytes: 32 * 1024 * 1024,
    /** While the history is smaller than this, it keeps older strokes' authors, so an owner can take those back. */
    pastBytes: 8 * 1024 * 1024,
  },
  nameLength: 40,
  /** The credit for a world's heights, which may have to name a dozen surveys. */
  creditLength: 1000,
  /** The width of an area whose heights the page fetches. Over a wider one, Web Mercator's scale varies too much. */
  fetchedMetres: [200, 500_000],
  /** The side of a fetched tile, its size, and how long it may take to arrive. */
  tilePixels: 1024,
  tileMegabytes: 16,
  tileSeconds: 60,
  chatLength: 500,
  /** How many recent lines of chat a joining player is sent. */
  chatLines: 50,
  /** One player may send this many at once, and as many again every ten seconds. Normal play needs fewer. */
  linesPerTenSeconds: 10,
  pingsPerTenSeconds: 20,
  renamesPerTenSeconds: 30,
  dropsPerTenSeconds: 100,
  boardingsPerTenSeconds: 20,
  /** A room passes on as much chat, and as many pings and changes of name, as this many players may send. */
  fullRatePlayers: 32,
  crew: {
    /** How many players one boat takes. */
    size: 6,
    /** How often the helms of a room's boats can change. Each time is a write to the log. */
    changesPerSecond: 12,
    /** How long an order to a boat holds unless it is repeated. */
    orderSeconds: 3,
  },
  gathersPerTenSeconds: 3,
  pose: {
    /** How far outside a world a body, or the point that a camera looks at, can be. */
    margin: 128,
    /** A body that is faster than this has teleported. The fastest current is a third of it. */
    voxelsPerSecond: 64,
    teleportsPerTenSeconds: 20,
    /** The poses and cursors that one player is sent ten times a second. This holds the poses of 30 bodies. */
    batchBytes: 360,
  },
  /**
   * The most spots in one drop of dye or floats, and their greatest radius. A room passes on at most `spotsPerBatch`
   * five times a second, which bounds both its traffic and each page's work.
   */
  drop: { spots: 48, radius: 8, spotsPerBatch: 192 },
  /** The largest valid message is a piece of a stamp, which takes 34 kB if it does not compress at all. */
  messageBytes: 64 * 1024,
  /** The message rate of one connection. A sculpting player sends about 60, and a script at full speed about 500. */
  messagesPerSecond: 2000,
  /** How many edits of one player can wait at the server. A replica sends half this many, and holds the rest back. */
  waitingEdits: 128,
  /** The edit rates of one player. Edits past either rate wait their turn. A column counts as at least 64 voxels. */
  editsPerSecond: 480,
  voxelsPerSecond: 16 * 1024 * 1024,
  /** The senders who are waiting share this many edits in a frame, but each gets one. It is 32 players' full rate. */
  editsPerFrame: 512,
  /** How many voxels a room's large edits can cover in one frame. A larger edit is done in slices. */
  voxelsAtOnce: 1024 * 1024,
  /** The rate at which one player is sent the repairs that they ask for. A normal repair is a few tiles. */
  repairBytesPerSecond: 256 * 1024,
  /** How many requested steps can wait at a server. This is ten minutes of water. */
  stepsAtOnce: 18_000,
  /** How many players can be in one world. A pose's record has room for twice as many seats. */
  players: 1024,
  /** With more players than this in a world, those who are not editing are sent their frames three at a time. */
  crowd: 128,
  /** How many players can be in all the worlds of one process. One thread writes to all their sockets. */
  serverPlayers: 2048,
  /** How many tabs of one browser can be in one world. */
  connectionsPerPlayer: 8,
  /** How many seats one link can have reserved and not yet taken. This is a full room reconnecting at once. */
  reservations: 1024,
  /** How many bytes can be queued for one socket. A replica's stream paces itself far below this. */
  socketBytes: 16 * 1024 * 1024,
  /** How many rooms one process runs. */
  openWorlds: 64,
  threads: {
    /** How long a thread of worlds may be silent before it is ended. The slowest work between two yields takes seconds. */
    hungSeconds: 30,
    /** How long a thread with no world is kept. Starting one takes a fraction of a second. */
    idleSeconds: 60,
    /** How much one socket can send before the server waits for its world's thread to catch up. */
    unreadBytes: 64 * 1024,
  },
  /** How much memory the open worlds of one process may take together. */
  memoryBytes: 2048 * 1024 * 1024,
  /** Open worlds may grow to this many times that before one is closed. Rain in every world stays within it. */
  memoryOverrun: 1.25,
  /** How long one core may take to open a world after a crash. Saves and the replay are arranged to keep within it. */
  reopenSeconds: 3,
  /** How many columns a gate can cover. This is a wall across the widest world, four voxels thick. */
  gateColumns: 4096,
  gateMotion: {
    /** How often the gates that have a speed or a rule are moved. */
    everyTicks: 5,
    /** In layers a second. The fastest gate moves a layer each time. */
    minSpeed: 0.05,
    maxSpeed: 6,
    /** How many gates can change each time, and on how many columns. The others wait, which bounds time and bytes. */
    gates: 16,
    columns: 512,
    /** How long a timer can keep a gate open, or shut. */
    timerSeconds: 3600,
  },
  /** How many columns, and how many roofed basins, a reset of the sand can send in its one frame. */
  screedColumns: 256 * 256,
  /** The depth of one shower, in voxels. The rain brush makes showers of a fiftieth of this. */
  showerDepth: 1,
  /** The longest storm lasts ten minutes, which is as long as a gauge remembers. */
  stormTicks: 18_000,
  /** In a real place a storm may last this long instead, and follow a table of so many rows. */
  realStormHours: 72,
  stormRows: 300,
  /** How long a gauge in a real place goes on recording a storm's run-off after its end, in real hours. */
  runoffHours: 48,
  /** The largest text or file that the page reads a storm's table from. A row a minute for 72 hours is a fifth of it. */
  stormTableBytes: 1024 * 1024,
  /** The inflows of one `spillway flood`. */
  floodInflows: 128,
  challenge: {
    /** Release and Retry load every column at once, and a server keeps the start beside the world. */
    columns: 512 * 512,
    budget: 100_000_000,
    seconds: 3600,
    briefLength: 600,
    goals: 8,
    /** The places of one goal. */
    places: 32,
    /** The columns that all goals read together, five times a second. */
    goalColumns: 16_384,
    regions: 64,
    /** The fixtures that Release adjusts, and likewise its scoops and the fixtures that players may adjust. */
    actions: 32,
  },
  /** The work of breaking wood and leaves. A check runs every few ticks, and the rest are limits of one check. */
  damage: {
    everyTicks: 4,
    /** How many tiles, and how many columns with something breakable, are tried against the current. */
    tiles: 64,
    columns: 4096,
    /** How many voxels the current tears away, and how many break in all, with those that fall. */
    torn: 128,
    broken: 512,
    /** A structure of more voxels than this counts as standing. */
    structure: 4096,
    /** No further search for support starts once this many voxels have been visited. */
    searched: 2048,
    /** While this many voxels wait for a search, nothing more is torn or undermined. */
    suspects: 4096,
  },
  /** How many worlds a server lets players create over HTTP. */
  worlds: 500,
  /** The checkpoints of one world. Automatic ones are thinned with age, and are deleted when the bytes run out. */
  checkpoints: { named: 20, automatic: 16, beforeFloods: 3, everyMinutes: 5, bytes: 256 * 1024 * 1024 },
  /** How many recent players a world lists for its owner, which is two full rooms, and how many it can keep out. */
  visitors: 2048,
  removedPlayers: 500,
  /** The largest heightmap. A one-degree tile of elevation data is 3,601 pixels a side. */
  heightmapPixels: 8192 * 8192,
  /** The longer side of a TIFF that has too many pixels, once it is thinned: two for each column of the largest world. */
  thinnedSide: 2048,
  /** How much of a TIFF one reading may unpack, a block at a time. The largest tiles of the USGS come to 484 MB. */
  tiffBytesPerRead: 1024 * 1024 * 1024,
  /** How many strips or tiles one reading may decode: the largest heightmap in the smallest tiles that TIFF allows. */
  tiffBlocksPerRead: 512 * 512,
  /** The keys of a coordinate system, as JSON. One that holds ESRI's text for a system takes about 1,500 characters. */
  coordinateSystemLength: 8192,
  fileBytes: 256 * 1024 * 1024,
  /** How large a PNG or TIFF may be once unpacked. This is the largest heightmap, at four bytes a pixel. */
  decodedBytes: 256 * 1024 * 1024,
  /** The total size of the files that one command reads. It fits four of the largest. */
  commandFileBytes: 1024 * 1024 * 1024,
  /** How many entries the archives of one import may have. Tiles of 256 pixels fill the largest heightmap with 1,024. */
  archiveFiles: 4096,
  /** How deep archives may be nested. The page sends several files as a tar, and each may be a .tar.gz of .gz files. */
  archiveDepth: 4,
  /** The size of a request's JSON body. The largest valid one names 40 copies. */
  requestBytes: 16 * 1024,
  /** The total size of the uploads that are arriving or waiting for their job. It fits two of the largest file. */
  uploadBytes: 512 * 1024 * 1024,
  /** The total size of the exports that are not yet downloaded. It fits two of the largest. */
  downloadBytes: 512 * 1024 * 1024,
  /**
   * How long a request's body may pause, and how long all of it may take. The whole is just within
   * `requestSeconds`.
   */
  bodySeconds: { pause: 20, whole: 590 },
  /** The longest life of a join code: a school day, or an evening that was planned the day before. */
  codeMinutes: 24 * 60,
  /** How many copies of a world one request can make: one for each pupil of a large class. */
  copiesAtOnce: 40,
  /** The token buckets of the HTTP routes. `docs/hosts/routes.md` works out the odds of guessing a code. */
  rates: {
    /** The burst allows three typing mistakes by each of 32 pupils behind one address. */
    wrongCodesByAddress: { burst: 100, perMinute: 20 },
    wrongCodes: { burst: 1000, perMinute: 300 },
    wrongHostKeysByAddress: { burst: 40, perMinute: 2 },
    wrongHostKeys: { burst: 400, perMinute: 30 },
    /** Counts worlds made, imported or copied with no host key. The burst is three for each of 32 pupils. */
    worldsByAddress: { burst: 100, perMinute: 4 },
    /** Counts successful joins. A page whose connection keeps dropping joins every two seconds. */
    seatsByPlayer: { burst: 30, perMinute: 60 },
    /** The burst lets all the players of a full world reconnect four times. */
    seatsByLink: { burst: 4096, perMinute: 4096 },
    /**
     * Counts exports, copies, checkpoints and restores, which read a whole world. The burst is two for each
     * of 32 pupils.
     */
    readsByLink: { burst: 64, perMinute: 20 },
    /** Counts each 256 kB of flood maps, or part of that. It lets 80 pages follow a storm. */
    floodMapsByLink: { burst: 256, perMinute: 2400 },
    /** Counts each look at a challenge's result, and each 256 kB of its start. */
    challengesByLink: { burst: 512, perMinute: 1200 },
    ownerRequests: { burst: 300, perMinute: 300 },
  },
  /** How many addresses, players or links one rate remembers. Each takes a few hundred bytes. */
  rateKeys: 20_000,
  /** How many jobs a server holds at once, in all and for one address or link. One runs, and the rest wait. */
  jobs: 192,
  jobsPerAsker: 48,
  /** How long one job may run. This is several times what the largest world takes on a small machine. */
  jobSeconds: 120,
  /**
   * How much the server's memory may grow during one job. This is enough for the largest heightmap and the
   * largest world.
   */
  jobBytes: 2048 * 1024 * 1024,
  tileThreads: {
    /** How many threads may work on one world. The largest has 1,024 tiles, so each gets a few batches of a pass. */
    perWorld: 32,
    /** How long a world waits for a helper's batch, which takes under a millisecond, before it closes and reopens. */
    hungSeconds: 10,
    /** How long helpers keep the memory of a world that has stopped giving them work. */
    idleSeconds: 10,
  },
  /** How many voxels a .vox file can have, counting clones. At four bytes each they still fit the largest file. */
  voxVoxels: 64_000_000,
  /**
   * How many nodes a .vox scene graph can have, counting clones, and how deep they nest. Large scenes have a
   * few thousand.
   */
  voxNodes: 100_000,
  voxDepth: 256,
  /** How many chunks, keyframes and attributes a .vox file can have. Each takes far more memory than its bytes. */
  voxRecords: 500_000,
  /** How many triangles an exported mesh can have. This makes about 220 MB of glTF. */
  glbTriangles: 6_000_000,
  /** The size of a .spillway file's JSON header. With every gauge full of samples, the header is about 2 MB. */
  worldHeaderBytes: 4 * 1024 * 1024,
  /**
   * The highest water head in a .spillway file, in voxels. The steepest tilt raises water about 1,400 high in
   * the largest world.
   */
  waterHead: 4096,
  /** How long a request's headers or a TLS handshake may take. */
  headerSeconds: 15,
  /** How long a whole request may take. This is enough for the largest file at 3.6 Mbit/s. */
  requestSeconds: 600,
  /** How long the database has to answer /health. */
  healthSeconds: 3,
  /** How long the server may take to stop. Most service managers kill it after 30 seconds or more. */
  stopSeconds: 20,
  /** How long a stopping server waits for the responses that are under way. */
  drainSeconds: 3,
  /** A recorded video, which the page holds in memory. Its size is its longer side and its shorter one, in pixels. */
  video: { seconds: 30, framesPerSecond: 30, size: [1920, 1080] },
  /** How many thumbnails of worlds a browser keeps. At about 15 kB each they take a sixth of its storage. */
  thumbnails: 48,
  /** The selections that a browser keeps as stamps: how many, their longest side, and each one's size when deflated. */
  shelf: { stamps: 24, side: 64, bytes: 32 * 1024 },
  /** How many owner links a browser's cookie holds. They take 3,840 of the 4,096 bytes that a cookie may have. */
  ownedLinks: 180,
  /** How many former links of a world a browser still recognises in a bookmark. */
  knownLinks: 32,
} as const;
