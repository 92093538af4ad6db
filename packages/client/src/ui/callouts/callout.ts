import type { JSX } from 'preact';
import type { CalloutRequest } from './callout-layout';

/** A label that a line joins to a spot of the picture. */
export interface Callout extends Pick<CalloutRequest, 'reach' | 'moves'> {
  key: string;
  /** The spot, as shares of the picture's width and height. */
  x: number;
  y: number;
  color: string;
  label: JSX.Element;
}
