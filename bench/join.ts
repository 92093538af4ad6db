/** Measures joining the largest world in the real page, against a world with a tenth of its columns. */
import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from 'puppeteer-core';
import type { Backend } from '../e2e/support/browser';
import { demand } from '../tests/kernels/check';
import { type Host, withHost } from './host';
import { type JoinMetrics, Visit } from './join/visit';
import { addRow, figure, printTable } from './report';
import { median } from './timing';

const WORLDS: { size: number[]; backends: Backend[] }[] = [
  { size: [320, 256, 320], backends: ['WebGL2'] },
  { size: [1024, 256, 1024], backends: ['WebGL2', 'WebGPU'] },
];

/** Sums some fields of a process's status, in megabytes. The result is NaN on any system but Linux. */
function megabytesOf(pid: number, ...fields: string[]): number {
  const file = `/proc/${pid}/status`;
  const status = existsSync(file) ? readFileSync(file, 'utf8') : '';
  const kibibytes = fields.map((field) => Number(new RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(status)?.[1]));
  return (1024 * kibibytes.reduce((sum, each) => sum + each)) / 1e6;
}

/** Returns the peak resident memory of a kind of process, in megabytes, less the browser's code, which all tabs share. */
async function peakOf(browser: Browser, kind: 'renderer' | 'GPU'): Promise<number> {
  const session = await browser.target().createCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const peaks = processInfo
    .filter(({ type }) => type === kind)
    .map(({ id }) => megabytesOf(id, 'VmHWM') - megabytesOf(id, 'RssFile'));
  return Math.max(...peaks);
}

/** Runs in the page. A frame takes a second to render in software and blocks all else, so few are drawn while meshing. */
async function drawSeldomWhileLoading(metrics: JoinMetrics): Promise<void> {
  const request = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) => window.setTimeout(() => request(callback), 3000);
  while (!metrics.joined || !metrics.game.view?.terrain.settled)
    await new Promise((resolve) => setTimeout(resolve, 100));
  window.requestAnimationFrame = request;
}

async function measure(visit: Visit): Promise<string[]> {
  await visit.ask(drawSeldomWhileLoading);
  await visit.until(({ game }) => game.replica.verified.seq > 0 || game.replica.watching);
  // This gives the page time to render the whole world and its water a few times.
  await sleep(5000);
  const { picture, joined, messagesMs, repairs } = await visit.ask(({ game, ...metrics }) => ({
    ...metrics,
    repairs: game.replica.stats.snapshots.repair,
  }));
  if (!picture || !joined) throw new Error('The page did not join.');
  demand(repairs === 0, 'The page loaded another world than the server has.');
  return [
    figure(joined.bytes),
    `${figure((100 * Math.min(picture.bytes, joined.bytes)) / joined.bytes)}%`,
    `${figure(picture.ms / 1000)}, ${figure(joined.ms / 1000)}`,
    `${figure(median(messagesMs))}, ${figure(Math.max(...messagesMs))}`,
    figure(await peakOf(visit.browser, 'renderer')),
    figure(await peakOf(visit.browser, 'GPU')),
  ];
}

/** Measures the server's worst case: every tile is wet and awake, and all are saved as the last player leaves. */
async function peakAfterRain({ pid }: Host, visit: Visit): Promise<number> {
  await visit.ask(({ game }) => game.send({ tool: 'configure', settings: { rain: 16 } }));
  await sleep(2000);
  await visit.page.close();
  await sleep(4000);
  return megabytesOf(pid, 'VmHWM');
}

export async function benchJoin(): Promise<void> {
  const rows = [
    [
      'World',
      'Drawn with',
      'Bytes',
      'Arrived at first picture',
      'Picture, joined: s',
      'A message, median and worst: ms',
      'Tab, MB',
      'GPU process, MB',
      'Server, MB',
    ],
  ];
  const afterRain: string[] = [];
  for (const { size, backends } of WORLDS) {
    for (const backend of backends) {
      await withHost(['valley', '--size', size.join()], async (host) => {
        const cells = await Visit.make(backend, host.link, async (visit) => {
          const cells = [...(await measure(visit)), figure(megabytesOf(host.pid, 'VmHWM'))];
          if (backend === 'WebGL2') afterRain.push(figure(await peakAfterRain(host, visit)));
          return cells;
        });
        addRow(rows, [size.join(' × '), backend, ...cells]);
      });
    }
  }
  rows.push(['Aim, for the largest', '', '', '10%', '', '', '600', '', '400']);
  printTable('Joining a valley. Memory is the peak that was resident', rows);
  console.log(`\nWith rain on every tile and a save, the servers peaked at ${afterRain.join(' and ')} MB.`);
}
