/**
 * The oldest browsers that the page is built for. Each has a test in ES5 of the newest feature that the page needs
 * from it. Safari 16.4 is also the first with WebAssembly SIMD and static blocks in classes.
 */
export const OLDEST_BROWSERS = [
  { name: 'Chrome', version: '110', test: '[].toSorted' },
  { name: 'Edge', version: '110', test: '[].toSorted' },
  { name: 'Firefox', version: '121', test: "CSS.supports('selector(:has(a))')" },
  { name: 'Safari', version: '16.4', test: "matchMedia('(width >= 0px)').matches" },
];
