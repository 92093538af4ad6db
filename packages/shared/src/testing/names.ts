/** Names that people really use, several of which need invisible characters. */
export const REAL_NAMES = [
  'Class 4',
  'Zoe\u0308',
  '水の谷',
  '🌊',
  '👩\u200D👩\u200D👧 pond',
  '❤\uFE0F',
  '🏴\u{E0067}\u{E0062}\u{E0077}\u{E006C}\u{E0073}\u{E007F}',
  'علی\u200Cرضا',
  'כיתה ד (2)\u200F',
  'ශ්\u200Dරී',
];

export const BAD_NAMES: [what: string, name: string, reason: RegExp][] = [
  ['a newline', 'two\nlines', /no control characters/],
  ['a line separator', 'two\u2028lines', /no control characters/],
  ['an escape', 'red\x1b[31m', /no control characters/],
  ['a right-to-left override', '\u202Egpj.exe', /no control characters/],
  ['an open isolate', 'a\u2067b', /no control characters/],
  ['only a zero-width space', '\u200B', /empty or invisible/],
  ['only blank letters', '\u3164\u2800', /empty or invisible/],
  ['41 characters', 'x'.repeat(41), /at most 40/],
];
