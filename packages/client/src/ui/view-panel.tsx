import type { JSX } from 'preact';
import type { Game } from '../app/game';
import { Slider, Switch } from './controls';

export function ViewPanel({ game }: { game: Game }): JSX.Element {
  const { outlook, measures, rig, hands, supervisor } = game;
  const top = hands.size[1];
  const cut = outlook.cut.value;
  return (
    <>
      <Switch label="Fly: dragging turns your head" on={outlook.flying} />
      <Switch label="Flow arrows" on={outlook.arrows} />
      <Switch label="Pins on springs, gates and boats" on={outlook.pins} />
      <Switch label="Statistics" on={outlook.statistics} />
      <Switch label="Use WebGL2, if the picture looks wrong" on={supervisor.forceWebGl} />
      <Slider
        label="Cut away"
        help="Takes the top off the world, to show its caves"
        value={cut ?? top}
        range={[1, top]}
        text={cut === null ? 'nothing' : `at ${measures.formatHeight(cut)}`}
        onInput={(value) => (outlook.cut.value = value < top ? value : null)}
      />
      <button class="plain" onClick={() => rig.frame()}>
        See the whole world
      </button>
      <p class="quiet">These change only what you see.</p>
      {supervisor.lastError.value && <p class="quiet">Last graphics error: {supervisor.lastError.value}</p>}
    </>
  );
}
