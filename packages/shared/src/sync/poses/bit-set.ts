/** A set of small whole numbers, at one bit each. */
export class BitSet {
  private readonly words: Int32Array;

  /** Every member must be less than `limit`. */
  constructor(limit: number) {
    this.words = new Int32Array(Math.ceil(limit / 32));
  }

  has(number: number): boolean {
    return (this.words[number >> 5] & (1 << (number & 31))) !== 0;
  }

  add(number: number): void {
    this.words[number >> 5] |= 1 << (number & 31);
  }

  delete(number: number): void {
    this.words[number >> 5] &= ~(1 << (number & 31));
  }

  /** Adds the members of a set with the same limit. */
  addAll(other: BitSet): void {
    const { words } = this;
    for (let i = 0; i < words.length; i++) words[i] |= other.words[i];
  }

  clear(): void {
    this.words.fill(0);
  }
}
