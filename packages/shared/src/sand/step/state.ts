import type { Slots } from '../../water/slots';
import type { StepState } from '../../water/step/state';
import type { SandCoefficients } from './coefficients';

/** What the sand's step reads and writes. The arrays are indexed by slot, but for `rest`. */
export interface SandState extends Pick<StepState, 'slots' | 'state' | 'rest'> {
  /** The spans without their sand. Those of `slots` are with it. */
  readonly firm: Slots;
  readonly sand: Int32Array;
  /** The sand that is on its way into each basin. It is 0 between steps. */
  readonly gains: Int32Array;
  readonly sandCoefficients: SandCoefficients;
}
