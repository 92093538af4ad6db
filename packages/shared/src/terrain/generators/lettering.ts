/** Each letter's pixels, row by row from the top. Only the letters that generators write are here. */
const LETTERS: Record<string, string[]> = {
  ' ': ['.', '.', '.', '.', '.'],
  A: ['###', '#.#', '###', '#.#', '#.#'],
  B: ['##.', '#.#', '##.', '#.#', '##.'],
  D: ['##.', '#.#', '#.#', '#.#', '##.'],
  E: ['###', '#..', '##.', '#..', '###'],
  F: ['###', '#..', '##.', '#..', '#..'],
  I: ['#', '#', '#', '#', '#'],
  J: ['..#', '..#', '..#', '#.#', '###'],
  K: ['#.#', '#.#', '##.', '#.#', '#.#'],
  L: ['#..', '#..', '#..', '#..', '###'],
  M: ['#...#', '##.##', '#.#.#', '#...#', '#...#'],
  O: ['###', '#.#', '#.#', '#.#', '###'],
  P: ['###', '#.#', '###', '#..', '#..'],
  R: ['###', '#.#', '##.', '#.#', '#.#'],
  S: ['###', '#..', '###', '..#', '###'],
  T: ['###', '.#.', '.#.', '.#.', '.#.'],
  U: ['#.#', '#.#', '#.#', '#.#', '###'],
  W: ['#...#', '#...#', '#.#.#', '#.#.#', '.#.#.'],
};

/** The pixels of a word in capitals five rows high. `across` is counted from the word's middle. */
export function pixelsOf(word: string): [across: number, row: number][] {
  return [0, 1, 2, 3, 4].flatMap((row) => {
    const line = [...word.toUpperCase()].map((letter) => LETTERS[letter][row]).join('.');
    return [...line].flatMap((mark, i): [number, number][] =>
      mark === '#' ? [[i - (line.length >> 1), row]] : [],
    );
  });
}
