import type { JSX } from 'preact';
import type { CommandSender } from '../../../session/command-sender';
import { confirmed } from '../../../state/questions';
import type { Status } from '../../../state/status';
import { DenialNotice, DisabledIfDenied } from '../../widgets/controls';
import { FloodMapLink, type FloodMapLinkDeps } from './flood-map-link';
import { AdvancedControls, FlowControls, RealWaterOffer } from './flow-controls';
import { SideControls, type SideDeps } from './side-controls';
import { WaterBalance } from './water-balance';
import {
  RealStormControls,
  SoakControls,
  StormControls,
  WeatherControls,
  type WeatherDeps,
} from './weather-controls';

export type WaterPanelDeps = FloodMapLinkDeps & SideDeps & WeatherDeps & { readonly status: Status };

/** The settings of the flow, the sides and the weather, which all players share. */
export function WaterPanel({ game }: { game: WaterPanelDeps }): JSX.Element {
  const { optimistic, status } = game;
  const isFlat = !status.isPlanet;
  const { isReal } = game.units;
  const denial = status.whyDenied('configure');
  return (
    <DisabledIfDenied denial={denial}>
      <DenialNotice text={denial} />
      {isFlat && !denial && <RealWaterOffer optimistic={optimistic} />}
      {isReal && <RealStormControls game={game} />}
      {isReal && <FloodMapLink game={game} />}
      {isReal && <WaterBalance game={game} />}
      {(isReal || optimistic.settings.value.soak !== 0) && <SoakControls game={game} />}
      <FlowControls optimistic={optimistic} />
      {isFlat && <SideControls game={game} />}
      <WeatherControls game={game} />
      {!isReal && <StormControls game={game} />}
      {!isReal && <FloodMapLink game={game} />}
      <AdvancedControls optimistic={optimistic} isFlat={isFlat} />
      <DryButton game={game} />
    </DisabledIfDenied>
  );
}

function DryButton({ game }: { game: CommandSender }): JSX.Element {
  const dry = async (): Promise<void> => {
    const text = 'The water goes for everybody, and Undo does not bring it back.';
    if (await confirmed('Dry the world?', text, 'Take all the water')) await game.send({ tool: 'dry' });
  };
  return (
    <button class="plain" onClick={() => void dry()}>
      Dry the world
    </button>
  );
}
