import type { Replica } from '@spillway/shared/sync/replica/replica';
import { ONE } from '@spillway/shared/water/units';
import type { JSX } from 'preact';
import type { Engine } from '../../../engine/engine';
import { formatNumber, type Units } from '../../../text/units';
import { usePolled } from '../../widgets/controls';

export interface BalanceDeps {
  readonly units: Units;
  readonly replica: Pick<Replica<Engine>, 'world' | 'balance'>;
}

/** Where a real place's water has gone since its latest storm began, by the server's ledger. */
export function WaterBalance({ game: { replica, units } }: { game: BalanceDeps }): JSX.Element | null {
  const balance = usePolled(() => replica.balance, 250);
  const { world } = replica;
  if (!balance || !world) return null;
  const [before, added, soaked, left] = balance;
  if (before + added === 0) return null;
  const columns = world.grid.size[0] * world.grid.size[2];
  const rows: [name: string, volume: number, help: string][] = [
    ['Here before', before, 'The water that lay in the world at the start'],
    ['Rain and inflow', added, 'Rain, with any springs, pouring and sea'],
    ['Soaked in', soaked, 'Into the ground'],
    ['Ran off', left, 'Over the sides of the world, with what sinks, evaporation and tools took'],
    ['Still here', before + added - soaked - left, 'In rivers, lakes and puddles'],
  ];
  return (
    <>
      <h2>Water balance{world.storm && ' of the storm'}</h2>
      <table class="balance" aria-label="Water balance">
        <tbody>
          {rows.slice(before > 0 ? 0 : 1).map(([name, volume, help]) => (
            <tr key={name} title={help}>
              <th scope="row">{name}</th>
              <td>
                {formatNumber(Number(((1000 * units.metresPerLayer * volume) / ONE / columns).toFixed(2)))} mm
              </td>
              <td>{units.formatVolume(volume / ONE)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
