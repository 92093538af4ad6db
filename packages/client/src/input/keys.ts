import type { Brush } from './brush';
import { TOOL_NAMES, TOOLS } from './tools';

export function listenToKeys(brush: Brush): void {
  addEventListener('keydown', (event) => {
    const typing = event.target instanceof HTMLInputElement && event.target.type === 'text';
    if (typing || event.metaKey || (event.ctrlKey && !event.altKey)) return;
    const key = event.key.toLowerCase();
    const tool = TOOL_NAMES.find((name) => TOOLS[name].key === key);
    if (tool) brush.toolName.value = tool;
    if (key === '[' || key === ']') brush.resize(key === '[' ? -1 : 1);
  });
}
