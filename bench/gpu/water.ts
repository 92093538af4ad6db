/** Times the GPU's water kernels alone, against their peers, and prints where their time goes. */
import { TILE } from '@spillway/shared/world/grid';
import { withGpu } from '../../tests/kernels/check';
import type { Adapter } from '../adapter';
import { addRow, figure, printTable } from '../report';
import { checkPeer } from './agreement';
import type { FieldSpec } from './field';
import { copyMs, fusedMs, pipesMs } from './peers';
import { ProfiledGpu } from './profiled-gpu';
import { type Timing, timeWater } from './time-water';

/** The sides of the three fields, and the ticks in a run, which must be even. */
interface Sizes {
  small: number;
  middle: number;
  large: number;
  ticks: number;
}

const ON_A_GPU: Sizes = { small: 1024, middle: 2048, large: 4096, ticks: 100 };
const IN_SOFTWARE: Sizes = { small: 128, middle: 192, large: 256, ticks: 4 };

/** A lattice of tunnels that covers a quarter of each tile. */
function isInLattice(x: number, z: number): boolean {
  return x % TILE < 4 || z % TILE < 4 || (x % TILE < 8 && z % TILE < 8);
}

/** The cells of a row that compares a speed with a peer's, where more is better. */
function speedCells(ms: number, peerMs: number, bar: number, aim: number, unit: '×' | '%'): string[] {
  const result = ((unit === '%' ? 100 : 1) * peerMs) / ms;
  const verdict = result >= bar ? '' : ': **missed**';
  return [figure(peerMs), `${figure(result)}${unit} its speed${verdict}`, `${bar}${unit}`, `${aim}${unit}`];
}

/** The cells of a row that compares a time with that of a simpler scene, where less is better. */
function timeCells(ms: number, simplerMs: number, bar: number, aim: number): string[] {
  const verdict = ms / simplerMs <= bar ? '' : ': **missed**';
  return [figure(simplerMs), `${figure(ms / simplerMs)}× the time${verdict}`, `${bar}×`, `${aim}×`];
}

class WaterBench {
  private readonly timings = new Map<string, Omit<Timing, 'flow'>>();

  constructor(
    private readonly gpu: ProfiledGpu,
    private readonly sizes: Sizes,
  ) {}

  async printTargets(): Promise<void> {
    const { gpu } = this;
    const { small, middle, large, ticks } = this.sizes;
    const rows = [['Field', 'ms a tick', 'Beside', 'Its ms', 'Result', 'Bar', 'Aim', 'Beside float pipes']];
    for (const side of [small, large]) {
      const { ms, flow } = await this.time(`${side}²`, { side });
      const ours = [`${side}², all awake`, figure(ms)];
      const fused = speedCells(ms, await fusedMs(gpu, flow, ticks), 0.8, 1.2, '×');
      const pipes = `${figure((await pipesMs(gpu, side, ticks)) / ms)}× its speed`;
      addRow(rows, [...ours, 'The fused peer', ...fused, pipes]);
      const copy = speedCells(ms, await copyMs(gpu, side, ticks), 40, 70, '%');
      addRow(rows, [...ours, 'One read and write of its state', ...copy, '']);
    }

    await this.time(`${middle}²`, { side: middle });
    const cavesName = `${middle}², caves under a quarter of each tile`;
    const caves = await this.time(cavesName, { side: middle, hasCave: isInLattice });
    addRow(rows, [
      cavesName,
      figure(caves.ms),
      'No caves',
      ...timeCells(caves.ms, this.openMs(middle), 3, 2),
      '',
    ]);

    // The waves start in 1% of the tiles, and reach the next ones.
    const reach = Math.max(1, Math.round(large / 10 / TILE)) * TILE;
    const few = await this.time(`${large}², mostly asleep`, {
      side: large,
      moves: (x, z) => x < reach && z < reach,
    });
    const fewName = `${large}², ${figure(100 * few.dirty)}% moving`;
    addRow(rows, [
      fewName,
      figure(few.ms),
      'All awake',
      ...timeCells(few.ms, this.openMs(large), 0.1, 0.03),
      '',
    ]);
    printTable('Water on the GPU', rows);
  }

  /** Compares more scenes with the open fields that `printTargets` timed. */
  async printOtherScenes(): Promise<void> {
    const { small, middle } = this.sizes;
    const scenes: [string, FieldSpec][] = [
      ['tilted', { side: middle, slope: [64, 64] }],
      ['all sand', { side: small, sand: 8 }],
      ['all sand', { side: middle, sand: 8 }],
      ['caves under one quarter', { side: middle, hasCave: (x, z) => x < middle / 2 && z < middle / 2 }],
      ['bridges over a quarter of each tile', { side: middle, hasBridge: isInLattice }],
    ];
    const rows = [['Field', 'ms a tick', 'Times as long as level, open and bare']];
    for (const [scene, spec] of scenes) {
      const name = `${spec.side}², ${scene}`;
      const { ms } = await this.time(name, spec);
      addRow(rows, [name, figure(ms), figure(ms / this.openMs(spec.side))]);
    }
    printTable('Other scenes', rows);
  }

  printPasses(): void {
    const { timings, sizes } = this;
    const names = [...new Set([...timings.values()].flatMap(({ passes }) => [...passes.keys()]))];
    if (names.length === 0) return console.log('\nThis adapter has no timestamps, so passes are not timed.');
    const rows = [...timings].map(([field, { ms, passes }]) => [
      field,
      ...names
        .map((name) => passes.get(name))
        .map((total) => (total ? figure((1000 * total) / sizes.ticks) : '')),
      figure(1000 * ms),
    ]);
    printTable("Microseconds a tick in each pass, by the device's clock", [
      ['Field', ...names, 'Wall clock'],
      ...rows,
    ]);
  }

  private async time(name: string, spec: FieldSpec): Promise<Timing> {
    const { flow, ...timing } = await timeWater(this.gpu, spec, this.sizes.ticks);
    this.timings.set(name, timing);
    return { flow, ...timing };
  }

  private openMs(side: number): number {
    return this.timings.get(`${side}²`)?.ms ?? NaN;
  }
}

export function benchWater({ api, isSoftware }: Adapter): Promise<void> {
  return withGpu(
    api,
    async ({ device }) => {
      const gpu = new ProfiledGpu(device);
      const bench = new WaterBench(gpu, isSoftware ? IN_SOFTWARE : ON_A_GPU);
      await checkPeer(gpu);
      await bench.printTargets();
      await bench.printOtherScenes();
      bench.printPasses();
    },
    'highest',
  );
}
