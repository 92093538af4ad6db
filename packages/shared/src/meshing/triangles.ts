/** An indexed mesh that grows as it is written. It uses typed arrays, since it may come to millions of triangles. */
export class Triangles {
  private points = new Float32Array(768);
  private corners = new Uint32Array(768);
  private pointsUsed = 0;
  private cornersUsed = 0;

  /** `onTriangle` is called before each triangle takes memory, and may throw to stop there. */
  constructor(private readonly onTriangle: () => void = () => {}) {}

  get positions(): Float32Array<ArrayBuffer> {
    return this.points.subarray(0, this.pointsUsed);
  }

  get indices(): Uint32Array<ArrayBuffer> {
    return this.corners.subarray(0, this.cornersUsed);
  }

  /** Adds a vertex, and returns its index. */
  addVertex(x: number, y: number, z: number): number {
    if (this.pointsUsed === this.points.length) {
      const larger = new Float32Array(2 * this.pointsUsed);
      larger.set(this.points);
      this.points = larger;
    }
    this.points[this.pointsUsed++] = x;
    this.points[this.pointsUsed++] = y;
    this.points[this.pointsUsed++] = z;
    return this.pointsUsed / 3 - 1;
  }

  /** Adds a triangle whose corners are counter-clockwise as seen from outside. */
  addTriangle(a: number, b: number, c: number): void {
    this.onTriangle();
    if (this.cornersUsed === this.corners.length) {
      const larger = new Uint32Array(2 * this.cornersUsed);
      larger.set(this.corners);
      this.corners = larger;
    }
    this.corners[this.cornersUsed++] = a;
    this.corners[this.cornersUsed++] = b;
    this.corners[this.cornersUsed++] = c;
  }
}
