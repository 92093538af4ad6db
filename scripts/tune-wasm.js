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
 * Reads each of some values once, at the start of a scope, and uses a local in its place.
 *
 * @param {Node[]} reads
 * @param {(read: Node) => string} typeOf
 * @param {Node[]} locals The function's new locals, which this adds to.
 * @returns {Node[]} The instructions that fill the locals.
 */
function hoist(reads, typeOf, locals) {
  /** @type {Map<string, Node>} */
  const fills = new Map();
  for (const read of reads) {
    const fill = fills.get(print(read)) ?? ['local.set', `$hoisted${locals.length}`, [...read]];
    if (!fills.has(print(read))) locals.push(['local', fill[1], typeOf(read)]);
    fills.set(print(read), fill);
    replace(read, ['local.get', fill[1]]);
  }
  return [...fills.values()];
}

/**
 * V8 reads a global from memory at each use. This reads scalars once for a function, so that V8 can share what is worked
 * out from them. It reads vectors, constants too, once for a loop, so that they can stay in registers.
 *
 * @param {Node} func
 * @param {Map<string | Node, string>} types The type of each global that stays as it is while the function runs.
 */
function hoistInvariants(func, types) {
  /** @param {Node} node */
  const typeOf = (node) =>
    (isVectorConstant(node) ? 'v128' : node[0] === 'global.get' && types.get(node[1])) || '';
  /** @type {Node[]} */
  const locals = [];
  for (const loop of within(func).filter(([instruction]) => instruction === 'loop')) {
    const vectors = within(loop, ([instruction]) => instruction !== 'loop').filter(
      (node) => typeOf(node) === 'v128',
    );
    const result = childrenOf(loop).filter(([keyword]) => keyword === 'result');
    replace(loop, ['block', ...result, ...hoist(vectors, typeOf, locals), [...loop]]);
  }
  const fills = hoist(
    within(func).filter((node) => typeOf(node) === 'i32'),
    typeOf,
    locals,
  );
  const bodyAt = func.findIndex((part, i) => i > 1 && !/^(type|param|result|local)$/.test(String(part[0])));
  func.splice(bodyAt, 0, ...locals, ...fills);
}

/**
 * Lists the globals that a function may set, itself or by its calls. No kernel is recursive.
 *
 * @param {Node} func
 * @param {Node[]} functions
 * @returns {(string | Node)[]}
 */
function globalsSetBy(func, functions) {
  return within(func).flatMap(([instruction, target]) => {
    if (instruction === 'global.set') return [target];
    const callees = instruction === 'call' ? functions.filter(([, name]) => name === target) : [];
    return callees.flatMap((callee) => globalsSetBy(callee, functions));
  });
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

/** @param {string} text */
export function tuneWasm(text) {
  const module = parse(text);
  const functions = childrenOf(module).filter(([keyword]) => keyword === 'func');
  const globals = childrenOf(module).filter(([keyword]) => keyword === 'global');
  for (const func of functions) {
    for (const node of within(func)) if (/\.(load|store)/.test(String(node[0]))) foldOffset(node);
    const changing = globalsSetBy(func, functions);
    const steady = globals.filter(([, name]) => !changing.includes(name));
    hoistInvariants(
      func,
      new Map(steady.map(([, name, type]) => [name, print(type).replace(/\(mut |\)/g, '')])),
    );
  }
  const constants = functions.flatMap((func) => within(func).filter(isVectorConstant));
  return print([...module, poolConstants(constants)]);
}
