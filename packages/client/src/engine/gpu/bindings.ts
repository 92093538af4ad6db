/** A resource that a pass declares, with its entry in the pass's bind group layout. */
export interface Binding {
  name: string;
  layout: Omit<GPUBindGroupLayoutEntry, 'visibility'>;
}

/** The layout for each kind of resource. The key is a buffer's address space or a texture's type, as in WGSL. */
const LAYOUTS: Partial<Record<string, Omit<Binding['layout'], 'binding'>>> = {
  uniform: { buffer: { type: 'uniform' } },
  storage: { buffer: { type: 'read-only-storage' } },
  'storage, read_write': { buffer: { type: 'storage' } },
  'texture_3d<u32>': { texture: { sampleType: 'uint', viewDimension: '3d' } },
  'texture_storage_2d<rgba32float, write>': {
    storageTexture: { format: 'rgba32float', access: 'write-only' },
  },
};

/** Reads a pass's declarations. An automatic layout would hold only those that a browser's compiler finds in use. */
export function bindingsOf(code: string): Binding[] {
  const declarations = code.matchAll(/@binding\((\d+)\) var(?:<(.*?)>)? (\w+): (.*?);/g);
  return Array.from(declarations, ([, binding, space, name, type]) => {
    const kind = (space as string | undefined) ?? type;
    const layout = LAYOUTS[kind];
    if (!layout) throw new Error(`"${name}" is declared as ${kind}, which has no layout in bindings.ts.`);
    return { name, layout: { binding: Number(binding), ...layout } };
  });
}
