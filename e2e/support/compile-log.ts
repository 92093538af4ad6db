/** Notes each shader and pipeline that a page compiles, and each of three's node materials that it builds. */
import type { Page } from 'puppeteer-core';
import type { Material, Mesh } from 'three/webgpu';
import type { Game } from '../../packages/client/src/session/game';

export interface Compilation {
  /** When it began, on the page's clock. */
  atMs: number;
  what: string;
}

/** Makes each document of a page keep a list of its compilations. */
export async function logCompilations(page: Page): Promise<void> {
  // Under tsx, the text of a function calls `__name`, which the page lacks.
  await page.evaluateOnNewDocument(`{ const __name = (f) => f; (${String(install)})(); }`);
}

export function compilationsOf(page: Page): Promise<Compilation[]> {
  return page.evaluate('compilations') as Promise<Compilation[]>;
}

/** Runs in the page. */
function install(): void {
  const compilations: Compilation[] = [];
  const note = (what: string): number => compilations.push({ atMs: performance.now(), what });
  const CALLS = {
    GPUDevice: ['Render', 'Compute'].flatMap((kind) => [
      `create${kind}Pipeline`,
      `create${kind}PipelineAsync`,
    ]),
    WebGL2RenderingContext: ['linkProgram'],
  };
  for (const [type, names] of Object.entries(CALLS)) {
    type Calls = Record<string, (descriptor: { label?: string }) => unknown>;
    const { prototype } = (Reflect.get(globalThis, type) ?? { prototype: {} }) as { prototype: Calls };
    for (const name of names) {
      const call = prototype[name];
      prototype[name] = function (descriptor) {
        note(`${name} ${descriptor.label ?? ''}`.trim());
        return call.call(this, descriptor);
      };
    }
  }

  const looking = setInterval(() => {
    const stage = (Reflect.get(globalThis, Symbol.for('spillway.game')) as Game | undefined)?.stage;
    if (!stage) return;
    clearInterval(looking);
    const onNodeBuilderCreated = (_: unknown, drawn: { object: Mesh; material: Material }): void => {
      const attributes = Object.keys(drawn.object.geometry.attributes).join('+') || 'no attributes';
      note(`node build of ${drawn.material.name || `material ${drawn.material.id}`} (${attributes})`);
    };
    Object.assign(stage.graphics.renderer.debug, { onNodeBuilderCreated });
  }, 1);
  Object.assign(globalThis, { compilations });
}
