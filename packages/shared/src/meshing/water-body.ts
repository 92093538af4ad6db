/**
 * Meshes the water as a closed surface, in which every edge joins exactly two triangles.
 *
 * Each wet basin is a prism, and the mesh is the surface of their union. A post is the vertical line where four columns
 * meet. It has a vertex for each height at which one of their prisms begins or ends. Every face is made of posts'
 * vertices, so no crack can open. Free surfaces that are nearly level share a vertex, which turns their steps into a
 * slope. The faces of a planet share the posts on their edges.
 */
import type { Vec3 } from '../vector';
import { ceilingOf, floorOf } from '../water/slots';
import { ONE } from '../water/units';
import { NONE } from '../world/grid';
import type { Simulation } from '../world/world';
import type { Triangles } from './triangles';

/** Heights are whole numbers of these steps, which a 32-bit float holds exactly. */
const STEPS_PER_VOXEL = 2048;
/**
 * How many steps water reaches into the ground round it, so that no renderer finds two faces in one plane. This number
 * is odd and free surfaces are at even heights, so one prism never ends exactly where its neighbour begins.
 */
const OVERLAP = 9;
/** Water shallower than this is only wet ground. */
const MIN_DEPTH = ONE / 32;

/** The bottom and top of each prism of a column, from the lowest up. */
type Stack = readonly number[];

/** A vertex of a post, and the range of heights that share it. */
interface PostVertex {
  low: number;
  high: number;
  vertex: number;
  /**
   * Where two prisms above this vertex touch only along the post, each gets a vertex of its own there, listed by
   * quadrant.
   */
  pinchVertices?: number[];
}

/** The four quadrants round a post, and their directions in x and z. */
const [NORTH_WEST, NORTH_EAST, SOUTH_WEST, SOUTH_EAST] = [0, 1, 2, 3];
const EASTWARD = [-1, 1, -1, 1];
const SOUTHWARD = [-1, -1, 1, 1];

/** A post, and the quadrant of it that a column is in. */
type Corner = readonly [post: PostVertex[], quadrant: number];

/** The posts on the edges of a planet's faces. Each lists its columns by the quadrants of the face that created it. */
type EdgePosts = Map<string, { post: PostVertex[]; columns: number[] }>;

/** A post, and its own number for each of the current face's four quadrants. */
type SeenPost = readonly [post: PostVertex[], quadrants: readonly number[]];

const SAME_QUADRANTS = [NORTH_WEST, NORTH_EAST, SOUTH_WEST, SOUTH_EAST];

export function meshWater(world: Simulation, mesh: Triangles): void {
  const edgePosts: EdgePosts = new Map();
  world.grid.faces.forEach((_, face) => meshFace(world, mesh, face, edgePosts));
}

function meshFace(world: Simulation, mesh: Triangles, face: number, edgePosts: EdgePosts): void {
  const { grid, space } = world;
  const [[left, near], [width, depth]] = [grid.cornerOf(face), grid.faceSize];
  const columnAt = (x: number, z: number): number => {
    if (x >= 0 && z >= 0 && x < width && z < depth) return grid.columnAt(left + x, near + z);
    const folded = grid.fold(face, left + x + 0.5, near + z + 0.5);
    return folded ? grid.columnAt(Math.floor(folded.x), Math.floor(folded.z)) : NONE;
  };
  const addVertex = ([x, y, z]: Vec3): number =>
    mesh.addVertex(...space.toDrawn([left + x, y, near + z], face));
  const postAt = (stacks: Stack[], x: number, z: number): SeenPost => {
    if (!grid.globe || (x % width > 0 && z % depth > 0))
      return [createPost(addVertex, stacks, x, z), SAME_QUADRANTS];
    // At a corner of three faces one column fills two quadrants, and which column does depends on the face.
    const columns = SAME_QUADRANTS.map((quadrant) =>
      columnAt(x - 1 + (quadrant & 1), z - 1 + (quadrant >> 1)),
    );
    const key = [...new Set(columns)].sort((a, b) => a - b).join();
    const shared = edgePosts.get(key) ?? { post: createPost(addVertex, stacks, x, z), columns };
    edgePosts.set(key, shared);
    return [shared.post, columns.map((column) => shared.columns.indexOf(column))];
  };
  // A row of stacks has an extra column at each end, so the stack of x is at index x + 1.
  const stacksAt = (z: number): Stack[] =>
    Array.from({ length: width + 2 }, (_, i) => stackOf(world, columnAt(i - 1, z)));
  const postsBetween = (north: Stack[], south: Stack[], z: number): SeenPost[] =>
    Array.from({ length: width + 1 }, (_, x) =>
      postAt([north[x], north[x + 1], south[x], south[x + 1]], x, z),
    );
  const cornerOf = ([post, quadrants]: SeenPost, quadrant: number): Corner => [post, quadrants[quadrant]];

  let [north, row] = [stacksAt(-1), stacksAt(0)];
  let northPosts = postsBetween(north, row, 0);
  for (let z = 0; z < depth; z++) {
    const south = stacksAt(z + 1);
    const southPosts = postsBetween(row, south, z + 1);
    for (let x = 0; x < width; x++) {
      // The corners run counter-clockwise from above. Each goes with the column across the side that follows it.
      const corners = [
        cornerOf(northPosts[x], SOUTH_EAST),
        cornerOf(southPosts[x], NORTH_EAST),
        cornerOf(southPosts[x + 1], NORTH_WEST),
        cornerOf(northPosts[x + 1], SOUTH_WEST),
      ];
      addColumn(mesh, row[x + 1], corners, [row[x], south[x + 1], row[x + 2], north[x + 1]]);
    }
    [north, row, northPosts] = [row, south, southPosts];
  }
}

function stackOf({ basins, water }: Simulation, column: number): Stack {
  if (column === NONE) return [];
  const stack: number[] = [];
  for (const basin of basins.chain(column).reverse()) {
    if (water.state[basin] < MIN_DEPTH) continue;
    const [floor, ceiling] = [floorOf(water.slots.shape[basin]), ceilingOf(basins.shape[basin])];
    const [surface, unit] = [floor + water.state[basin], ONE / STEPS_PER_VOXEL];
    const isFull = surface > ceiling - MIN_DEPTH;
    const toEven = (height: number): number => 2 * Math.round(height / unit / 2);
    stack.push(toEven(floor) - OVERLAP, isFull ? ceiling / unit + OVERLAP : toEven(surface));
  }
  return stack;
}

function isWetAbove(stack: Stack, height: number): boolean {
  return stack.findLastIndex((end) => end <= height) % 2 === 0;
}

function createPost(addVertex: (point: Vec3) => number, stacks: Stack[], x: number, z: number): PostVertex[] {
  const heights = ([] as number[]).concat(...stacks).sort((a, b) => a - b);
  const post: PostVertex[] = [];
  const reach = OVERLAP / STEPS_PER_VOXEL;
  let below = [false, false, false, false];
  for (let from = 0, to = 1; from < heights.length; from = to++) {
    let sum = heights[from];
    while (to < heights.length && sharesVertex(heights[to - 1], heights[to])) sum += heights[to++];
    const [low, high] = [heights[from], heights[to - 1]];
    const above = stacks.map((stack) => isWetAbove(stack, high));
    const towardWater = (directions: number[]): number =>
      Math.sign(
        directions.reduce(
          (net, direction, quadrant) => net + direction * (+below[quadrant] + +above[quadrant]),
          0,
        ),
      );
    const y = Math.round(sum / (to - from)) / STEPS_PER_VOXEL;
    const vertex = addVertex([x - reach * towardWater(EASTWARD), y, z - reach * towardWater(SOUTHWARD)]);
    const isPinched = above[0] === above[3] && above[1] === above[2] && above[0] !== above[1];
    const middle = (high + heights[to]) / 2 / STEPS_PER_VOXEL;
    const pinchVertexOf = (isWet: boolean, quadrant: number): number =>
      isWet ? addVertex([x + reach * EASTWARD[quadrant], middle, z + reach * SOUTHWARD[quadrant]]) : -1;
    post.push({ low, high, vertex, pinchVertices: isPinched ? above.map(pinchVertexOf) : undefined });
    below = above;
  }
  return post;
}

/** Whether two consecutive heights of a post share a vertex. The heights of free surfaces are even. */
function sharesVertex(lower: number, upper: number): boolean {
  return lower === upper || (((lower | upper) & 1) === 0 && upper - lower < STEPS_PER_VOXEL);
}

function addColumn(mesh: Triangles, stack: Stack, corners: Corner[], neighbours: Stack[]): void {
  if (stack.length === 0) return;
  stack.forEach((height, i) => {
    const cap = corners.map((corner) => verticesOn(corner, height, height)[0]);
    // On a planet the caps are bent. A bottom cap folds along the same diagonal as the ground, and so stays inside the
    // ground.
    if (i % 2 === 0) [cap[1], cap[3]] = [cap[3], cap[1]];
    mesh.addTriangle(cap[0], cap[1], cap[2]);
    mesh.addTriangle(cap[0], cap[2], cap[3]);
  });
  neighbours.forEach((other, side) => {
    const heights = [...stack, ...other].sort((a, b) => a - b);
    for (let i = 1; i < heights.length; i++) {
      const [from, to] = [heights[i - 1], heights[i]];
      if (from === to || !isWetAbove(stack, from) || isWetAbove(other, from)) continue;
      addWall(mesh, verticesOn(corners[side], from, to), verticesOn(corners[(side + 1) % 4], from, to));
    }
  });
}

/** Returns a post's vertices from one height up to another. */
function verticesOn([post, quadrant]: Corner, from: number, to: number): number[] {
  const vertices: number[] = [];
  for (const { low, high, vertex, pinchVertices } of post) {
    if (high < from || low > to) continue;
    vertices.push(vertex);
    if (pinchVertices && high < to) vertices.push(pinchVertices[quadrant]);
  }
  return vertices;
}

/** Fills the strip between two posts, which are left and right as seen from outside. */
function addWall(mesh: Triangles, left: number[], right: number[]): void {
  for (let i = 1; i < right.length; i++) mesh.addTriangle(left[0], right[i - 1], right[i]);
  for (let i = 1; i < left.length; i++) mesh.addTriangle(left[i - 1], right[right.length - 1], left[i]);
}
