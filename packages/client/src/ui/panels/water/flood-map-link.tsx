import type { JSX } from 'preact';
import type { ViewState } from '../../../state/view-state';
import type { ToolController } from '../../../tools/tool-controller';

export interface FloodMapLinkDeps {
  readonly viewState: ViewState;
  readonly tools: Pick<ToolController, 'choose'>;
}

/** Opens the flood map. It chooses the Look tool, so that a tap reads a value and digs nothing. */
export function FloodMapLink({ game: { viewState, tools } }: { game: FloodMapLinkDeps }): JSX.Element {
  const open = (): void => {
    viewState.mapLayer.value = 'flood';
    viewState.map.value = true;
    viewState.panel.value = null;
    tools.choose('look');
  };
  return (
    <button class="plain" onClick={open}>
      See the flood map
    </button>
  );
}
