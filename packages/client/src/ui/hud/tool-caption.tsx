import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';
import type { Price } from '../../challenges/quote';
import type { ToolController } from '../../tools/tool-controller';

/** Shows a tool's sizes and price over the pointer, clear of a finger. With no pointer they stand over the toolbar. */
export function ToolCaption({
  tools,
  price,
}: {
  tools: ToolController;
  price: Signal<Price | null>;
}): JSX.Element | null {
  const caption = [tools.preview.value.caption, price.value?.text].filter(Boolean).join(' · ');
  if (!caption) return null;
  const pointer = tools.pointer.value;
  const style = pointer ? { '--x': `${pointer.x}px`, '--y': `${pointer.y}px` } : {};
  return (
    <p
      class={`tool-caption ${pointer ? 'at-pointer' : ''} ${price.value?.isRefused ? 'refused' : ''}`}
      style={style}
    >
      {caption}
    </p>
  );
}
