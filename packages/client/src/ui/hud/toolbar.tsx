import type { ComponentProps, JSX } from 'preact';
import { TOOLS } from '../../tools/tools';
import { IconButton } from '../widgets/controls';
import { ToolCaption } from './tool-caption';
import { TOOL_OPTIONS } from './tool-options';

export function Toolbar({ tools, price }: ComponentProps<typeof ToolCaption>): JSX.Element {
  const { options, group, groups } = tools;
  const { status } = tools.game;
  const variants = tools.toolsIn(group);
  const denial = status.permissions.value && status.whyNoRight('edit');
  return (
    <div class="dock">
      <ToolCaption {...{ tools, price }} />
      <p class="panel edit-denial" role="status" hidden={!denial}>
        {denial}
      </p>
      {(tools.tool.options || variants.length > 1) && (
        <div class="panel row options" role="group" aria-label="Options">
          {variants.length > 1 && (
            <div class="row wrap">
              {variants.map((name) => {
                const { icon, label, help } = TOOLS[name];
                return (
                  <IconButton
                    key={name}
                    {...{ icon, label, help }}
                    text={label}
                    pressed={tools.toolName.value === name}
                    onClick={() => tools.choose(name)}
                  />
                );
              })}
            </div>
          )}
          {options.map((name) => {
            const Option = TOOL_OPTIONS[name];
            return <Option key={name} tools={tools} />;
          })}
        </div>
      )}
      <div class="panel row tools" role="toolbar" aria-label="Tools">
        {groups
          .filter((each) => tools.toolsIn(each).length > 0)
          .map((each) => {
            const { icon, label, key } = each;
            const names = tools.toolsIn(each);
            const help =
              names.length > 1 ? names.map((name) => TOOLS[name].label).join(', ') : TOOLS[names[0]].help;
            return (
              <IconButton
                key={key}
                {...{ icon, label }}
                text={label}
                help={`${help} (${key.toUpperCase()})`}
                pressed={each === group}
                onClick={() => tools.chooseGroup(each)}
              />
            );
          })}
      </div>
    </div>
  );
}
