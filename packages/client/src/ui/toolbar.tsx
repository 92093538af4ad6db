import type { JSX } from 'preact';
import type { Hands } from '../tools/hands';
import { TOOLS } from '../tools/tools';
import { IconButton } from './controls';
import { TOOL_OPTIONS } from './tool-options';

export function Toolbar({ hands }: { hands: Hands }): JSX.Element {
  const { options, group, groups } = hands;
  const { status } = hands.game;
  const objection = status.standing.value && status.objectionTo('edit');
  return (
    <div class="dock">
      <p class="panel restraint" role="status" hidden={!objection}>
        {objection}
      </p>
      {(hands.tool.options || group.tools.length > 1) && (
        <div class="panel row options" role="group" aria-label="Options">
          {group.tools.length > 1 && (
            <div class="row wrap">
              {group.tools.map((name) => {
                const { icon, label, help } = TOOLS[name];
                return (
                  <IconButton
                    key={name}
                    {...{ icon, label, help }}
                    text={label}
                    pressed={hands.toolName.value === name}
                    onClick={() => hands.choose(name)}
                  />
                );
              })}
            </div>
          )}
          {options.map((name) => {
            const Option = TOOL_OPTIONS[name];
            return <Option key={name} hands={hands} />;
          })}
        </div>
      )}
      <div class="panel row tools" role="toolbar" aria-label="Tools">
        {groups
          .filter((each) => !hands.objectionTo(each))
          .map((each) => {
            const { icon, label, key, tools } = each;
            const help =
              tools.length > 1 ? tools.map((name) => TOOLS[name].label).join(', ') : TOOLS[tools[0]].help;
            return (
              <IconButton
                key={key}
                {...{ icon, label }}
                text={label}
                help={`${help} (${key.toUpperCase()})`}
                pressed={each === group}
                onClick={() => hands.chooseGroup(each)}
              />
            );
          })}
      </div>
    </div>
  );
}
