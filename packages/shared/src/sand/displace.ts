import { ceilingOf, floorOf, withKind } from '../water/slots';
import { bindingOf, sandDepthOf, sandWord } from './layer';

/** Sand that an edit has left with no place in its column. Heights and depths are in 1/65536 voxel. */
export interface Surplus {
  depth: number;
  binding: number;
  /** The height that the sand reached before the edit. */
  surface: number;
}

/** Adds to the depth in a sand word. Sand that is there keeps its binding, and bare ground takes the one given. */
export function withMoreSand(word: number, depth: number, binding: number): number {
  return sandWord(sandDepthOf(word) + depth, word === 0 ? binding : bindingOf(word));
}

/** How much more sand a basin can take, in 1/65536 voxel. `top` is the height of the world, in the same unit. */
export function roomForSand(span: number, word: number, top = Infinity): number {
  return Math.max(0, Math.min(ceilingOf(span), top) - floorOf(span) - sandDepthOf(word));
}

/**
 * Shares a column's sand out among its new basins, with none made or lost. Spans are firm, and run from the sky down.
 *
 * Sand whose place is still air falls to the floor of the basin there. Voxels that lie under more sand than they
 * displace lift it. Any others make a surplus, as do those that leave no room under a roof.
 */
export function displaceSand(
  spans: readonly number[],
  words: readonly number[],
  newSpans: readonly number[],
): { words: number[]; surpluses: Surplus[] } {
  const result = newSpans.map(() => 0);
  const displaced = spans.map((span, i): Surplus => {
    const [binding, surface] = [bindingOf(words[i]), floorOf(span) + sandDepthOf(words[i])];
    let depth = sandDepthOf(words[i]);
    newSpans.forEach((newSpan, j) => {
      const kept =
        withKind(newSpan, 0) === withKind(span, 0)
          ? depth
          : Math.min(surface, ceilingOf(span), ceilingOf(newSpan)) -
            Math.max(floorOf(span), floorOf(newSpan));
      if (kept <= 0) return;
      result[j] = withMoreSand(result[j], kept, binding);
      depth -= kept;
    });
    return { depth, binding, surface };
  });
  for (const sand of displaced) {
    const j = newSpans.findIndex(
      (span) => floorOf(span) + sand.depth <= sand.surface && sand.surface <= ceilingOf(span),
    );
    if (j < 0) continue;
    const lifted = Math.min(sand.depth, roomForSand(newSpans[j], result[j]));
    result[j] = withMoreSand(result[j], lifted, sand.binding);
    sand.depth -= lifted;
  }
  return { words: result, surpluses: displaced.filter(({ depth }) => depth > 0) };
}
