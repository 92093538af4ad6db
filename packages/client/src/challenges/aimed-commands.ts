import type { Command } from '@spillway/shared/edits/command';
import { KIND_NAMES } from '@spillway/shared/fixtures/fixture';
import { Ray } from 'three/webgpu';
import { fixturesAt } from '../tools/fixture-tool';
import type { ToolContext } from '../tools/tool';
import type { ToolController } from '../tools/tool-controller';

/** The commands that a click would send, or that the drag under way will send when it ends. */
export function aimedCommands(tools: ToolController): Command[] {
  const { toolSettings } = tools;
  const [name, aim, { outlines, edits }] = [tools.toolName.value, tools.aim.value, tools.preview.value];
  if (edits.length > 0 || !aim) return edits;

  const kind = KIND_NAMES.find((each) => each === name);
  if (kind) {
    return fixturesAt(kind, tools, aim).map((fixture) => ({ tool: 'addFixture', fixture }));
  }
  if (outlines.some(({ flat }) => flat) && tools.group.right === undefined) {
    // A disc says nothing of its depth, so the tool is pressed on a context that only collects what it makes.
    const commands: Command[] = [];
    const make = (command: Command): void => void commands.push(command);
    const collector = Object.assign(Object.create(tools) as ToolContext, { make });
    tools.tool.press?.(collector, aim, new Ray());
    return commands;
  }
  if (name === 'build') return outlines.map((shape) => ({ tool: 'add', shape, ...toolSettings.paint }));
  return name === 'dig' ? outlines.map((shape) => ({ tool: 'remove', shape })) : [];
}
