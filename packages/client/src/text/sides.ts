import type { SideKind, SideName } from '@spillway/shared/water/world-sides';

export const SIDE_LABELS: Record<SideName, string> = {
  west: 'West',
  east: 'East',
  north: 'North',
  south: 'South',
};

/** How each kind of side is shown, in the Water panel and on the world. */
export const SIDE_KINDS: Record<SideKind, { label: string; color: string; note: string }> = {
  wall: { label: 'Wall', color: '#586876', note: 'Walls keep all water in.' },
  drain: { label: 'Drain', color: '#b4590f', note: 'Water that reaches a side falls off the world.' },
  sea: { label: 'Sea', color: '#1273b8', note: 'Water comes and goes, and waves roll away.' },
  'held sea': {
    label: 'Closed sea',
    color: '#0f7b7b',
    note: 'This sea is closed: waves bounce back from its sides.',
  },
};
