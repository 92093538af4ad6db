import { LINKED_AT, RELOCATIONS, SCRATCH_BYTES, SHARED_FLAG_AT, WASM } from '../wasm.generated';

/** What `wasm/index.ts` exports. */
export interface Kernels {
  setLayout(...layout: number[]): void;
  loadParameters(): void;
  passCount(): number;
  runPass(pass: number, tile: number): void;
  hashTile(tile: number, hasSand: boolean): number;
}

export interface WasmMemory {
  readonly buffer: ArrayBufferLike;
}

/** Every host has WebAssembly, but TypeScript declares it only with the DOM. */
declare const WebAssembly: {
  Memory: new (limits: { initial: number; maximum: number; shared: boolean }) => WasmMemory;
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: Kernels };
};

const PAGE_BYTES = 65536;
const modules = new Map<string, object>();

/** The address of a thread's scratch arrays. The first page holds the constants, which all threads read. */
export function scratchOf(thread: number): number {
  return PAGE_BYTES + thread * SCRATCH_BYTES;
}

export function createWasmMemory(bytes: number, isShared: boolean): WasmMemory {
  const pages = Math.ceil(bytes / PAGE_BYTES);
  return new WebAssembly.Memory({ initial: pages, maximum: pages, shared: isShared });
}

/** Creates the kernels for one of the threads that work on a memory. */
export function createKernels(memory: WasmMemory, isShared: boolean, thread: number): Kernels {
  const key = `${thread} ${isShared}`;
  const module = modules.get(key) ?? new WebAssembly.Module(link(isShared, scratchOf(thread)));
  modules.set(key, module);
  return new WebAssembly.Instance(module, { env: { memory } }).exports;
}

/**
 * Moves the module's scratch arrays to an address, as a linker would. Their addresses stay constants in the code, so
 * the kernels pay nothing for having a set for each thread.
 */
function link(isShared: boolean, scratch: number): Uint8Array {
  const bytes = WASM.slice();
  if (!isShared) bytes[SHARED_FLAG_AT] &= ~2;
  for (const at of RELOCATIONS) {
    // Each is in LEB128, padded to five bytes.
    const linked = bytes.subarray(at, at + 5).reduce((sum, byte, i) => sum | ((byte & 127) << (7 * i)), 0);
    const address = linked - LINKED_AT + scratch;
    for (let i = 0; i < 5; i++) bytes[at + i] = ((address >> (7 * i)) & 127) | (i < 4 ? 128 : 0);
  }
  return bytes;
}
