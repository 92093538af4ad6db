import type { Placement } from './hearing';
import type { Mixer } from './mixer';
import type { EffectName } from './synthesis/effects';

/** A player's own effect is repeated no sooner than this, however fast the brush moves. */
const OWN_GAP_SECONDS = 0.11;
/** A player's own effects are at least this loud and bright, since they answer the hand at any zoom. */
const OWN_GAIN = 0.6;
const OWN_HERTZ = 7000;
/** All other players together are heard at most once in this time, and this much more softly. */
const OTHERS_GAP_SECONDS = 0.19;
const OTHERS_GAIN = 0.6;

/** These are no player's edits, or matter too much to be drowned out by them, so each has a rate limit of its own. */
const LIMITED_APART: EffectName[] = ['crack', 'ping'];

interface Lane {
  due: number;
  loudest: { name: EffectName; placement: Placement } | null;
}

/** Limits the rate of effects, so that a whole class at work makes no more noise than one busy neighbour. */
export class EffectLimiter {
  private readonly ownDue = new Map<EffectName, number>();
  private readonly lanes = new Map<EffectName | 'edits', Lane>();

  constructor(private readonly mixer: Pick<Mixer, 'now' | 'play'>) {}

  playOwn(name: EffectName, { gain, pan, cutoffHertz }: Placement): void {
    const { mixer, ownDue } = this;
    if (mixer.now < (ownDue.get(name) ?? 0)) return;
    ownDue.set(name, mixer.now + OWN_GAP_SECONDS);
    mixer.play(name, { gain: Math.max(gain, OWN_GAIN), pan, cutoffHertz: Math.max(cutoffHertz, OWN_HERTZ) });
  }

  /** Offers an effect that this player did not cause. Of those that wait for a turn, only the loudest is played. */
  offer(name: EffectName, placement: Placement): void {
    const key = LIMITED_APART.includes(name) ? name : 'edits';
    const lane = this.lanes.get(key) ?? { due: 0, loudest: null };
    this.lanes.set(key, lane);
    if (placement.gain > (lane.loudest?.placement.gain ?? 0)) lane.loudest = { name, placement };
  }

  /** Plays the offers whose turn has come. */
  update(): void {
    const { mixer } = this;
    for (const [key, { due, loudest }] of this.lanes) {
      if (!loudest || mixer.now < due) continue;
      const { name, placement } = loudest;
      mixer.play(name, { ...placement, gain: placement.gain * (key === 'edits' ? OTHERS_GAIN : 1) });
      this.lanes.set(key, { due: mixer.now + OTHERS_GAP_SECONDS, loudest: null });
    }
  }

  /** Drops the offers that are still waiting. */
  clear(): void {
    this.lanes.clear();
  }
}
