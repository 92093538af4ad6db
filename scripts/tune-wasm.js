// Rewrites a module in the text format, to do what V8 does not. Each rewrite leaves the module's results as they are.

/** @typedef {(string | Node)[]} Node An expression: its instruction, and then its immediates and operands. */

/** The room at the start of memory that is kept for vector constants. */
const CONSTANT_BYTES = 2048;

/** @param {string} text */
function parse(text) {
  /** @type {Node[]} */
  const open = [[]];
  for (const [token] of text.replace(/^\s*;;.*$/gm, '').matchAll(/"(?:\\.|[^"\\])*"|[()]|[^\s()]+/g)) {
    if (token === '(') open.push([]);
    else {
      const part = token === ')' ? open.pop() : token;
      open[open.length - 1].push(part ?? []);
    }
  }
  return /** @type {Node} */ (open[0][0]);
}

/**
 * @param {string | Node} node
 * @returns {string}
 */
function print(node) {
  return typeof node === 'string' ? node : `(${node.map(print).join(' ')})`;
}

/** @param {Node} node */
function childrenOf(node) {
  return node.filter((part) => typeof part !== 'string');
}

/**
 * Lists an expression and all within it.
 *
 * @param {Node} node
 * @param {(child: Node) => boolean} enters
 * @returns {Node[]}
 */
function within(node, enters = () => true) {
  return [node, ...childrenOf(node).flatMap((child) => (enters(child) ? within(child, enters) : []))];
}

/**
 * @param {Node} node
 * @param {Node} replacement
 */
function replace(node, replacement) {
  node.splice(0, node.length, ...replacement);
}

/**
 * Moves a constant that is added to an address into the offset of the load or store, which saves an instruction. An
 * offset does not wrap around, so the rest of the address must not be negative. If it is, the access traps.
 *
 * @param {Node} access
 */
function foldOffset(access) {
  const [address] = childrenOf(access);
  if (address[0] !== 'i32.add' || address[2][0] !== 'i32.const' || Number(address[2][1]) < 0) return;
  const hasOffset = String(access[1]).startsWith('offset=');
  const offset = Number(address[2][1]) + (hasOffset ? Number(access[1].slice('offset='.length)) : 0);
  access.splice(1, Number(hasOffset), `offset=${offset}`);
  replace(address, /** @type {Node} */ (address[1]));
  foldOffset(access);
}

/**
 * Reads the vector constants and vector globals of a loop once, before it, so that they can stay in registers.
 *
 * @param {Node} func
 * @param {(node: Node) => boolean} isInvariant
 */
function hoistVectors(func, isInvariant) {
  /** @type {Node[]} */
  const locals = [];
  for (const loop of within(func).filter(([instruction]) => instruction === 'loop')) {
    /** @type {Map<string, Node>} */
    const reads = new Map();
    for (const node of within(loop, ([instruction]) => instruction !== 'loop').filter(isInvariant)) {
      const read = reads.get(print(node)) ?? ['local.set', `$hoisted${locals.length}`, [...node]];
      if (!reads.has(print(node))) locals.push(['local', read[1], 'v128']);
      reads.set(print(node), read);
      replace(node, ['local.get', read[1]]);
    }
    const result = childrenOf(loop).filter(([keyword]) => keyword === 'result');
    replace(loop, ['block', ...result, ...reads.values(), [...loop]]);
  }
  const bodyAt = func.findIndex((part, i) => i > 1 && !/^(type|param|result|local)$/.test(String(part[0])));
  func.splice(bodyAt, 0, ...locals);
}

/** @param {Node} node */
function isVectorConstant(node) {
  return node[0] === 'v128.const' && node.slice(2).some(Number);
}

/**
 * V8 builds a vector constant from two halves wherever it is used, in three or four instructions. This moves the
 * constants into memory, where each is one load, and returns their data segment.
 *
 * @param {Node[]} constants
 */
function poolConstants(constants) {
  const texts = constants.map((constant) => constant.slice(2).join(' '));
  const pool = [...new Set(texts)];
  constants.forEach((constant, i) =>
    replace(constant, ['v128.load', `offset=${16 * pool.indexOf(texts[i])}`, ['i32.const', '0']]),
  );
  const bytes = Buffer.from(Uint32Array.from(pool.flatMap((words) => words.split(' ').map(Number))).buffer);
  if (bytes.length > CONSTANT_BYTES) throw new Error('The vector constants need more room.');
  return ['data', ['i32.const', '0'], `"${bytes.toString('hex').replace(/../g, '\\$&')}"`];
}

/**
 * Vector globals must be set only outside loops that read them.
 *
 * @param {string} text
 */
export function tuneWasm(text) {
  const module = parse(text);
  const functions = childrenOf(module).filter(([keyword]) => keyword === 'func');
  const vectorGlobals = childrenOf(module)
    .filter(([keyword, , type]) => keyword === 'global' && print(type).includes('v128'))
    .map(([, name]) => name);
  /** @param {Node} node */
  const isInvariant = (node) =>
    isVectorConstant(node) || (node[0] === 'global.get' && vectorGlobals.includes(node[1]));
  for (const func of functions) {
    within(func)
      .filter(([instruction]) => /\.(load|store)/.test(String(instruction)))
      .forEach(foldOffset);
    hoistVectors(func, isInvariant);
  }
  return print([
    ...module,
    poolConstants(functions.flatMap((func) => within(func).filter(isVectorConstant))),
  ]);
}
