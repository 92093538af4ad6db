/** What Exner's equation gives for the carrying law of the manual, worked out in floats and apart from the product. */
import { G } from '../test-world';

const RATE = 1 / 60;
const CRITICAL = 0.5;
const MANNING = 0.025;

/** The sand that a current carries over a level bed, for each unit of width, in m²/s. */
export function carried(speed: number): number {
  return RATE * (speed ** 2 - CRITICAL ** 2) * speed;
}

/** The slope of the uniform flow that carries a feed of sand. */
export function gradeFor(q: number, feed: number): number {
  let [slow, fast] = [CRITICAL, 10];
  while (fast - slow > 1e-6) {
    const speed = (slow + fast) / 2;
    if (carried(speed) < feed) slow = speed;
    else fast = speed;
  }
  return (MANNING * slow) ** 2 / (q / slow) ** (4 / 3);
}

interface Flow {
  speed: number;
  depth: number;
}

/** The speed of slow flow over a rise in the bed. Seen from a rise that moves at `celerity`, it keeps its energy. */
function speedOver(rise: number, { speed, depth }: Flow, celerity: number): number {
  const approach = speed - celerity;
  let over = approach;
  for (let i = 0; i < 20; i++)
    over = (approach * depth) / (depth - rise + (approach ** 2 - over ** 2) / (2 * G));
  return over + celerity;
}

/** The speed at which a point of the bed moves, dq_s/dη. */
export function celerityAt(rise: number, flow: Flow): number {
  let celerity = 0;
  for (let i = 0; i < 20; i++) {
    const [here, higher] = [rise, rise + 0.001].map((height) => carried(speedOver(height, flow, celerity)));
    celerity = (higher - here) / 0.001;
  }
  return celerity;
}

/** Returns a hump's height at each metre after some time under steady flow. It takes central differences of 0.5 m. */
export function evolveHump(
  humpAt: (x: number) => number,
  length: number,
  flow: Flow,
  seconds: number,
): number[] {
  const [dx, steps] = [0.5, Math.ceil(seconds / 0.25)];
  let bed = Array.from({ length: length / dx }, (_, i) => humpAt(i * dx));
  const celerity = celerityAt(Math.max(...bed) / 2, flow);
  for (let step = 0; step < steps; step++) {
    const fluxes = bed.slice(1).map((ahead, i) => {
      return carried(speedOver((bed[i] + ahead) / 2, flow, celerity)) * (1 + (bed[i] - ahead) / dx);
    });
    bed = bed.map((rise, i) =>
      i === 0 || i === fluxes.length ? rise : rise + ((fluxes[i - 1] - fluxes[i]) * seconds) / steps / dx,
    );
  }
  return bed.filter((_, i) => (i * dx) % 1 === 0);
}
