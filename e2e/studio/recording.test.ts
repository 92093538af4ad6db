import { expect, test } from 'vitest';
import { box, expectText, useHarness } from '../support/harness';

const harness = useHarness();

/** Runs in the page. Plays the saved video, and reads its sound and the middle of each frame that is shown. */
async function play(src: string) {
  const video = Object.assign(document.createElement('video'), { muted: true, src });
  const context = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
  const frames: { size: string; color: number[] }[] = [];
  const read = (): void => {
    const { videoWidth: width, videoHeight: height } = video;
    context.drawImage(video, width / 2 - 2, height / 2 - 2, 4, 4, 0, 0, 1, 1);
    frames.push({ size: `${width} × ${height}`, color: [...context.getImageData(0, 0, 1, 1).data] });
    video.requestVideoFrameCallback(read);
  };
  video.requestVideoFrameCallback(read);
  video.playbackRate = 4;
  await video.play();
  await new Promise((resolve) => (video.onended = resolve));
  const bytes = await (await fetch(src)).arrayBuffer();
  const sound = await new OfflineAudioContext(1, 1, 16_000).decodeAudioData(bytes);
  const peak = sound.getChannelData(0).reduce((most, sample) => Math.max(most, sample), 0);
  return {
    frames,
    peak,
    seconds: video.duration,
    frameCount: video.getVideoPlaybackQuality().totalVideoFrames,
  };
}

test('a video has the world and its sound but no brush, and keeps its size through a new window and new graphics', async () => {
  const { link, bot } = await harness.createWorld({ size: [32, 16, 32], terrain: 'empty', name: 'Pond' });
  const slab = box([0, 0, 0], [31, 2, 31]);
  await bot.edit({ tool: 'add', shape: slab, color: '#cc2222' });
  const tab = await harness.join('WebGL2', link, {
    viewport: { width: 800, height: 600 },
    pixelRatio: 0.3,
    skipsFrames: false,
    hasAudio: true,
  });
  await tab.lookAt([16, 3, 16], [16, 30, 18]);
  await tab.ask(({ markers }) => {
    markers.place(99, { shape: { sphere: [16, 6, 16], radius: 5 }, color: 0x0000ff });
    HTMLAnchorElement.prototype.click = function () {
      globalThis.saved = { name: this.download, href: this.href };
    };
    Object.assign(globalThis, { realRecorder: MediaRecorder });
    Reflect.deleteProperty(globalThis, 'MediaRecorder');
  });
  await tab.press('Files');
  await tab.choose('Record a video');
  await expectText(tab, 'This browser cannot record video');

  await tab.page.evaluate(() => (globalThis.MediaRecorder = globalThis.realRecorder));
  await tab.until(({ sound }) => Reflect.get(sound, 'soundscape'));
  await tab.choose('Record a video');
  const secondsLeft = () => tab.ask(({ recorder }) => recorder.current.value!.secondsLeft);
  const recordUntil = (left) =>
    tab.until(({ recorder }, left) => recorder.current.value?.secondsLeft < left, left);
  await recordUntil(29);
  expect(await tab.text()).toMatch(/Recording\s+[23]\d s left/);
  await tab.ask(({ sound }) => sound.play('ping', [16, 3, 16], true));
  const brushed = await tab.colorAt([16, 3, 16]);
  await tab.page.setViewport({ width: 500, height: 600 });
  await tab.ask(
    ({ stage }) => ((globalThis.lostStage = stage), stage!.graphics.fail({ part: 'device', cause: 'Test' })),
  );
  await bot.edit({ tool: 'paint', shape: slab, color: '#22cc22' });
  await tab.until(
    ({ stage, status, view }) => stage !== globalThis.lostStage && view && status.loading.value === null,
  );
  await tab.drawn();
  await recordUntil((await secondsLeft()) - 0.6);
  const atLeast = 30 - (await secondsLeft());
  await tab.choose('Stop');
  await tab.page.waitForFunction(() => globalThis.saved);

  const { name, url } = await tab.page.evaluate(async () => {
    const reader = new FileReader();
    reader.readAsDataURL(await (await fetch(globalThis.saved.href)).blob());
    await new Promise((resolve) => (reader.onload = resolve));
    return { name: globalThis.saved.name, url: reader.result as string };
  });
  // The world's page is not allowed to play media.
  await tab.page.goto('about:blank');
  const { frames, peak, seconds, frameCount } = await tab.page.evaluate(play, url);
  expect(name).toMatch(/^Pond \d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d\.(webm|mp4)$/);
  expect(new Set(frames.map(({ size }) => size))).toEqual(new Set(['240 × 180']));
  const [[red, , blue], last] = [frames[0].color, frames.at(-1)!.color];
  expect(red).toBeGreaterThan(blue + 100);
  expect(brushed.blue).toBeGreaterThan(blue + 20);
  expect(last[1]).toBeGreaterThan(last[0] + 80);
  // No frame shows the sky or the floor in place of the slab, as one would while the world loads again.
  expect(frames.filter(({ color }) => color[2] > 80)).toEqual([]);
  expect(peak).toBeGreaterThan(0.01);
  expect(seconds).toBeGreaterThan(atLeast - 0.5);
  expect(frameCount).toBeGreaterThan(20);
});
