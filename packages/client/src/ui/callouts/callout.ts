import type { JSX } from 'preact';
import type { CalloutRequest } from './callout-layout';

/** A label that a line joins to a spot on the canvas. */
export interface Callout extends Pick<CalloutRequest, 'reach' | 'moves'> {
  key: string;
  /** The spot, as fractions of the canvas's width and height. */
  x: number;
  y: number;
  color: string;
  label: JSX.Element;
}
