import type { JSX } from 'preact';
import type { ToolController } from '../../tools/tool-controller';

/** Shows a tool's sizes over the pointer, clear of a finger. With no pointer they stand over the toolbar. */
export function ToolCaption({ tools }: { tools: ToolController }): JSX.Element | null {
  const { caption } = tools.preview.value;
  if (!caption) return null;
  const pointer = tools.pointer.value;
  const style = pointer ? { '--x': `${pointer.x}px`, '--y': `${pointer.y}px` } : {};
  return (
    <p class={`tool-caption ${pointer ? 'at-pointer' : ''}`} style={style}>
      {caption}
    </p>
  );
}
