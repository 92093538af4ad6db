import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { bundle } from '../../scripts/bundle.js';
import { launchBrowser } from '../support/browser';
import { box, eventually, useHarness } from '../support/harness';

const harness = useHarness();

describe('rendered offline', () => {
  let browser, page;

  beforeAll(async () => {
    const entryPoints = [fileURLToPath(new URL('../support/sound-bench.ts', import.meta.url))];
    const { outputFiles } = await bundle({ entryPoints, format: 'iife', globalName: 'bench', write: false });
    browser = await launchBrowser({ webgpu: false });
    page = await browser.newPage();
    await page.addScriptTag({ content: outputFiles[0].text });
  });
  afterAll(() => browser?.close());

  /** Measures one square of water, as a listener at the origin who faces −z hears it once the voices have swelled. */
  const water = (options) =>
    page.evaluate(async ({ power, breaking = 0, position = [0, 0, -8], isUnder = false }) => {
      const { render, measure, hearWater, powersOf } = window.bench;
      const listener = { position: [0, 0, 0], right: [1, 0, 0], forward: [0, 0, -1] };
      const levels = hearWater(listener, [{ position, powers: powersOf(power, breaking) }]);
      const channels = await render(2, (mixer) => [mixer.setLevels(levels), mixer.setUnderwater(isUnder)]);
      return measure(channels, 0.6);
    }, options);

  const rain = (rate, isSheltered = false) =>
    page.evaluate(
      async (rate, isSheltered) => {
        const { render, measure, hearRain } = window.bench;
        return measure(await render(2, (mixer) => mixer.setLevels(hearRain(rate, isSheltered))), 0.6);
      },
      rate,
      isSheltered,
    );

  test('water grows louder and lower with its power, and still water is silent', async () => {
    const heard = [];
    for (const power of [0.3, 40, 50_000]) heard.push(await water({ power }));
    for (const [weaker, stronger] of [heard.slice(0, 2), heard.slice(1)]) {
      expect(stronger.level).toBeGreaterThan(weaker.level + 8);
      expect(stronger.hertz).toBeLessThan(0.9 * weaker.hertz);
    }
    expect(heard[0].level).toBeGreaterThan(-45);
    expect(heard[2].level).toBeLessThan(-12);
    expect((await water({ power: 1e-4 })).peak).toBe(0);
  });

  test('water is heard from its side, and is fainter and duller from afar and under water', async () => {
    const ahead = await water({ power: 40 });
    expect(Math.abs(ahead.rightOverLeft)).toBeLessThan(0.1);
    expect((await water({ power: 40, position: [20, 0, 0] })).rightOverLeft).toBeGreaterThan(10);
    expect((await water({ power: 40, position: [-10, 0, -10] })).rightOverLeft).toBeLessThan(-3);
    const far = await water({ power: 40, position: [0, 0, -300] });
    expect(far.level).toBeLessThan(ahead.level - 15);
    expect(far.hertz).toBeLessThan(0.75 * ahead.hertz);
    const under = await water({ power: 40, isUnder: true });
    expect(under.level).toBeLessThan(ahead.level - 5);
    expect(under.hertz).toBeLessThan(0.35 * ahead.hertz);
  });

  test('rain follows its rate, and is dull under a roof', async () => {
    const [light, heavy, sheltered] = [await rain(1), await rain(100), await rain(100, true)];
    expect(heavy.level).toBeGreaterThan(light.level + 8);
    expect(sheltered.hertz).toBeLessThan(heavy.hertz / 3);
    expect((await rain(0)).peak).toBe(0);
  });

  test('a roar starts and stops with no click, and ends in silence', async () => {
    const { start, steady, stop, after } = await page.evaluate(async () => {
      const { render, measure } = window.bench;
      const roar = [{ loop: 'roar', side: 0, gain: 0.2, cutoffHertz: 2000 }];
      const channels = await render(3.5, (mixer, time) => mixer.setLevels(time < 0.95 ? roar : []));
      const between = (from, to) => measure(channels, from, to);
      return { start: between(0, 0.02), steady: between(0.5, 1), stop: between(1, 1.1), after: between(3) };
    });
    expect(start.level).toBeLessThan(steady.level - 15);
    expect(stop.level).toBeGreaterThan(steady.level - 8);
    expect(stop.jump).toBeLessThan(1.2 * steady.jump);
    expect(after.level).toBeLessThan(-150);
  });

  test('a flood, a storm and a heap of effects at once do not clip', async () => {
    const { level, peak } = await page.evaluate(async () => {
      const { render, measure, hearRain } = window.bench;
      const roar = { loop: 'roar', side: 1, gain: 2, cutoffHertz: 16_000 };
      const channels = await render(1.5, (mixer) => {
        mixer.setLevels([roar, ...hearRain(256, false)]);
        for (let i = 0; i < 30; i++) mixer.play('crack', { gain: 1, pan: 1, cutoffHertz: 16_000 });
      });
      return measure(channels);
    });
    expect(level).toBeGreaterThan(-20);
    expect(peak).toBeLessThan(0.95);
  });
});

test('on plain http, a flood is heard after the first gesture, a pause and a hidden tab are silent, and mute outlasts a reload', async () => {
  const { link, bot } = await harness.createWorld({ terrain: 'empty', size: [32, 32, 32] });
  await bot.edit({ tool: 'add', shape: box([0, 0, 0], [9, 7, 31]), color: '#888888' });
  await bot.edit({ tool: 'place', id: 'spring', fixture: { kind: 'spring', at: [4, 8, 16], rate: 60 } });
  await bot.configure({ edges: 'drain' });
  const tab = await harness.join('WebGL2', link, { hasAudio: true, undrawn: true });
  const audioState = () => tab.ask(({ sound }) => sound.output?.context.state ?? 'none');
  expect(await tab.page.evaluate('isSecureContext')).toBe(false);
  expect(await audioState()).toBe('none');

  await tab.page.keyboard.press('v');
  await tab.until(({ sound }) => sound.soundscape);
  // The meter listens to the stream that a recorder would be given.
  await tab.ask(({ sound }) => {
    const context = new AudioContext();
    const [stream, meter] = [sound.capture(), new AnalyserNode(context)];
    context.createMediaStreamSource(stream).connect(meter);
    Object.assign(window, { stream, meter });
  });
  const peak = () =>
    tab.page.evaluate(() => {
      const samples = new Float32Array(window.meter.fftSize);
      window.meter.getFloatTimeDomainData(samples);
      return Math.max(...samples);
    });
  expect(await peak()).toBe(0);
  await bot.configure({ speed: 1 });
  await eventually(peak).toBeGreaterThan(0.1);
  await bot.configure({ speed: 0 });
  await eventually(peak).toBeLessThan(1e-4);
  await eventually(async () => {
    await bot.edit({ tool: 'paint', shape: box([0, 7, 0], [9, 7, 31]), color: '#aa5533' });
    return peak();
  }).toBeGreaterThan(0.003);

  await tab.page.evaluate(() => window.stream.getTracks().forEach((track) => track.stop()));
  for (const [value, state] of [
    [true, 'suspended'],
    [false, 'running'],
  ]) {
    await tab.page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, value);
    await eventually(audioState).toBe(state);
  }
  await tab.press('Mute');
  await eventually(audioState).toBe('suspended');
  await tab.page.reload();
  await tab.setDrawing(false);
  await tab.loaded();
  await tab.page.waitForSelector('button[aria-label=Mute][aria-pressed=true]');
  await tab.page.keyboard.press('v');
  expect(await audioState()).toBe('none');
  await tab.page.keyboard.press('n');
  await eventually(audioState).toBe('running');
});
