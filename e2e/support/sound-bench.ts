/** Runs in a browser: renders the page's sounds offline, through the real mixer, and measures them. */
import { seededRandom } from '@spillway/shared/mix';
import { Mixer } from '../../packages/client/src/sound/mixer';
import { synthesizeBank } from '../../packages/client/src/sound/synthesis/bank';
import { SYNTHESIS_API } from '../../packages/client/src/sound/synthesis/synthesis-api';
import { serveOnPage } from '../../packages/client/src/workers/worker-client';

export * from '../../packages/client/src/sound/hearing';

const RATE = 44_100;
const UPDATE_SECONDS = 0.1;

const bank = synthesizeBank(() => serveOnPage(SYNTHESIS_API));

/** Calls `update` ten times a second, as the page does, and returns the left and right channels. */
export async function render(seconds: number, update: (mixer: Mixer, time: number) => void) {
  const context = new OfflineAudioContext(2, seconds * RATE, RATE);
  const mixer = new Mixer(context.destination, await bank, seededRandom(1));
  for (let i = 0; i < Math.round(seconds / UPDATE_SECONDS); i++) {
    void context.suspend(i * UPDATE_SECONDS).then(() => {
      update(mixer, i * UPDATE_SECONDS);
      return context.resume();
    });
  }
  const rendered = await context.startRendering();
  return [rendered.getChannelData(0), rendered.getChannelData(1)];
}

/** Measures a stretch of a rendering. Levels are in decibels under full scale, and never under −200. */
export function measure(channels: Float32Array[], from = 0, to = Infinity) {
  const sums = channels.map((channel) => {
    const samples = channel.subarray(from * RATE, to * RATE);
    let [power, slopePower, peak, jump] = [0, 0, 0, 0];
    for (let i = 1; i < samples.length; i++) {
      const slope = samples[i] - samples[i - 1];
      power += samples[i] ** 2 / samples.length;
      slopePower += slope ** 2 / samples.length;
      peak = Math.max(peak, Math.abs(samples[i]));
      jump = Math.max(jump, Math.abs(slope));
    }
    return { power, slopePower, peak, jump };
  });
  const [left, right] = sums;
  const decibels = (power: number) => 10 * Math.log10(power + 1e-20);
  return {
    level: decibels((left.power + right.power) / 2),
    rightOverLeft: decibels(right.power) - decibels(left.power),
    /** The spectrum's root mean square frequency, which is the slope's amplitude over the signal's. */
    hertz:
      (RATE / (2 * Math.PI)) * Math.sqrt((left.slopePower + right.slopePower) / (left.power + right.power)),
    peak: Math.max(left.peak, right.peak),
    /** The greatest step from one sample to the next. */
    jump: Math.max(left.jump, right.jump),
  };
}
