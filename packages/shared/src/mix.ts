/** Scrambles 32 bits, one to one. Hashes and seeded choices are built from it. `shaders/lib/mix.wgsl` is the same. */
export function mix(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** A hash of 32-bit words in order. It detects accidents, not forgery. */
export function hashWords(words: ArrayLike<number>, seed = 0): number {
  let hash = mix(seed + words.length) | 0;
  for (let i = 0; i < words.length; i++) hash = absorb(hash, words[i]);
  return mix(hash);
}

/** The same as `hashWords`. A loop that meets only one type of array is three times as fast. */
export function hashInt32s(words: Int32Array, seed = 0): number {
  let hash = mix(seed + words.length) | 0;
  for (let i = 0; i < words.length; i++) hash = absorb(hash, words[i]);
  return mix(hash);
}

function absorb(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** Returns a generator of numbers in [0, 1), which are the same on every machine for the same seed. */
export function seededRandom(seed: number): () => number {
  let counter = mix(seed);
  return () => mix((counter = (counter + 0x9e3779b9) | 0)) / 0x1_0000_0000;
}
