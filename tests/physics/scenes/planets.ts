/** An ocean 12 km deep on a ball like the Earth that starts with no spin, under spin and a moon. */
import { type Cell, createWorld, type Settings, type World } from 'spillway';
import { exactly, type Finding, under, within } from '../report/finding';
import type { Scene } from '../scene';
import { mean, range } from '../series';
import { imbalance, secondsToRest } from '../test-world';

const [RADIUS, GRAVITY, DAY] = [6_371_000, 9.82, 86_164];
const [SIDE, DEPTH, METRES_PER_LAYER] = [32, 12_000, 250];
/** The Moon's mass over the Earth's. */
const MASS_RATIO = 0.0123;
const MAX_SECONDS = 900;
const DEGREE = Math.PI / 180;

const CELLS = Array.from({ length: 6 * SIDE * SIDE }, (_, i): Cell => [
  i % (3 * SIDE),
  0,
  Math.floor(i / (3 * SIDE)),
]);

interface LatLong {
  latitude: number;
  longitude: number;
}

function ocean(): World {
  const planet = {
    side: SIDE,
    depth: DEPTH,
    metresPerLayer: METRES_PER_LAYER,
    radius: RADIUS,
    gravity: GRAVITY,
  };
  return createWorld({ terrain: 'ocean', planet: { ...planet, day: 0, bulge: 1 } });
}

function cosineBetween(a: LatLong, b: LatLong): number {
  const [from, to] = [a.latitude * DEGREE, b.latitude * DEGREE];
  const apart = Math.cos((a.longitude - b.longitude) * DEGREE);
  return Math.sin(from) * Math.sin(to) + Math.cos(from) * Math.cos(to) * apart;
}

/** No column lies on an axis itself, so the range is that of the best line through all of them, against cos²ψ. */
function shape(
  settings: Partial<Settings>,
  axis: LatLong,
  levelAt: (cosPsi: number) => number,
  percent: number,
): Finding[] {
  const world = ocean();
  const volume = world.waterVolume();
  world.configure(settings);
  const seconds = secondsToRest(world, MAX_SECONDS);
  const columns = CELLS.map((cell) => world.survey(cell));
  const cosines = columns.map((column) => cosineBetween(column, axis));
  const [squares, rises] = [cosines.map((cosine) => cosine ** 2), columns.map(({ rise }) => rise)];
  const middle = mean(squares);
  const slope =
    mean(squares.map((x, i) => (x - middle) * rises[i])) / mean(squares.map((x) => (x - middle) ** 2));
  const expected = levelAt(1) - levelAt(0);
  const worst = Math.max(...rises.map((rise, i) => Math.abs(rise - levelAt(cosines[i]))));
  const sign = Math.sign(expected);
  return [
    under('time to rest, s', seconds, MAX_SECONDS),
    within('range, m', sign * slope, sign * expected, percent),
    under("worst column's error, m", worst, (percent / 100) * sign * expected),
    exactly('water gained, voxels', world.waterVolume() - volume, 0),
  ];
}

export const stillOcean: Scene = {
  name: 'No spin, no moon',
  run() {
    const world = ocean();
    const before = world.hash();
    let changes = 0;
    for (let tick = 0; tick < 300; tick++) {
      // Any change of settings wakes every tile, so that none is passed over as asleep.
      world.configure({ speed: 1 });
      world.step();
      if (world.hash() !== before || !world.asleep) changes++;
    }
    return [exactly('ticks of 300 that changed a bit', changes, 0)];
  },
};

export const spin = (metric: Settings['metric'], tip = 0): Scene => ({
  name: tip === 0 ? `Spin, ${metric}` : `Spin, axis moved ${tip}°`,
  run() {
    const bulge = ((2 * Math.PI) / DAY) ** 2 * (RADIUS ** 2 / (2 * GRAVITY));
    const axis = { latitude: 90 - tip, longitude: 40 };
    return shape(
      { day: DAY, metric, axisLatitude: axis.latitude, axisLongitude: axis.longitude },
      axis,
      (sinLatitude) => bulge * (1 - sinLatitude ** 2 - 2 / 3),
      2,
    );
  },
});

export const tide: Scene = {
  name: 'Fixed moon',
  run() {
    const [moonMass, moonDistance, moon] = [2000, 60, { latitude: 20, longitude: -70 }];
    const height = (moonMass * MASS_RATIO * RADIUS) / moonDistance ** 3;
    return shape(
      { moonMass, moonDistance, moonOrbit: 0, moonLatitude: moon.latitude, moonLongitude: moon.longitude },
      moon,
      (cosPsi) => (height * (3 * cosPsi ** 2 - 1)) / 2,
      3,
    );
  },
};

function faceOf([x, , z]: Cell): number {
  return Math.floor(x / SIDE) + 3 * Math.floor(z / SIDE);
}

/** Each column on a seam within 25° of a place, between the next one in and the nearest on the other face. */
function crossingsNear(world: World, place: LatLong): [inner: Cell, edge: Cell, opposite: Cell][] {
  const inward = (at: number): number => Number(at % SIDE === 0) - Number(at % SIDE === SIDE - 1);
  const edges = CELLS.filter(([x, , z]) => (inward(x) === 0) !== (inward(z) === 0)).filter(
    (cell) => cosineBetween(world.survey(cell), place) > Math.cos(25 * DEGREE),
  );
  return edges.map((edge) => {
    const nearness = (other: Cell): number =>
      faceOf(other) === faceOf(edge) ? -1 : cosineBetween(world.survey(other), world.survey(edge));
    const opposite = edges.reduce((best, other) => (nearness(other) > nearness(best) ? other : best));
    return [[edge[0] + inward(edge[0]), 0, edge[2] + inward(edge[2])], edge, opposite];
  });
}

/** A heap of water beside a corner runs over it, and on round the planet. A seam would show as a step in the surface. */
export const cornerFlood: Scene = {
  name: 'Flood over a corner',
  run() {
    const world = ocean();
    const corner = { latitude: Math.asin(Math.sqrt(1 / 3)) / DEGREE, longitude: 45 };
    const [x, bed, z] = world.cellAt(corner.latitude + 20, corner.longitude - 15);
    const before = world.waterVolume();
    world.edit({
      tool: 'pour',
      shape: { cylinder: [x, bed + DEPTH / METRES_PER_LAYER, z], radius: 5, height: 8 },
    });
    const poured = world.waterVolume();

    const crossings = crossingsNear(world, corner);
    const step = (a: Cell, b: Cell): number => Math.abs(world.survey(a).rise - world.survey(b).rise);
    let [across, beside] = [0, 0];
    for (let tick = 0; tick < 150; tick++) {
      world.step();
      for (const [inner, edge, opposite] of crossings) {
        across += step(edge, opposite);
        beside += step(inner, edge);
      }
    }
    const seconds = secondsToRest(world, MAX_SECONDS);
    const rises = CELLS.map((cell) => world.survey(cell).rise);
    return [
      exactly('faces that meet there', new Set(crossings.map(([, edge]) => faceOf(edge))).size, 3),
      within('steps across seams ÷ beside them', across / beside, 1, 10),
      under('time to rest, s', seconds, MAX_SECONDS),
      within('mean rise, m', mean(rises), ((poured - before) * METRES_PER_LAYER) / CELLS.length, 0.01),
      under('highest less lowest at rest, m', range(rises), 0.02 * METRES_PER_LAYER),
      exactly('water gained, voxels', world.waterVolume() - poured, 0),
      exactly('error of the ledger, units', imbalance(world), 0),
    ];
  },
};
