import { type Fixture, type FixtureKind, layersOf } from '@spillway/shared/fixtures/fixture';
import type { Vec3 } from '@spillway/shared/vector';
import type { VoxelSource } from '@spillway/shared/voxels/voxels';
import {
  Anchor,
  CircleArrowDown,
  CircleArrowUp,
  Fence,
  Gauge,
  type LucideIcon,
  Sparkles,
} from 'lucide-preact';
import { fitGate } from './gate-fit';
import type { Hands } from './hands';
import { type Aim, spotPreview, type Tool } from './tool';

interface Kind {
  label: string;
  help: string;
  icon: LucideIcon;
  color: string;
  /** What a click on a cell of air places: one fixture, or a gate on each side of a planet's seam. */
  make(at: Vec3, voxels: VoxelSource, gateHeight: number): Fixture[];
}

export const KINDS: Record<FixtureKind, Kind> = {
  spring: {
    label: 'Spring',
    help: 'Water wells up here',
    icon: CircleArrowUp,
    color: '#1586d1',
    make: (at) => [{ kind: 'spring', at, rate: 5 }],
  },
  sink: {
    label: 'Sink',
    help: 'Water leaves the world here',
    icon: CircleArrowDown,
    color: '#46586a',
    make: (at) => [{ kind: 'sink', at, rate: 10 }],
  },
  gate: {
    label: 'Gate',
    help: 'Click the bed of a channel, and it spans from bank to bank',
    icon: Fence,
    color: '#b57a08',
    make: (at, voxels, height) =>
      fitGate(voxels, at, height).map((box) => ({ kind: 'gate', box, height: layersOf({ box }) })),
  },
  boat: {
    label: 'Boat',
    help: 'It rides the current',
    icon: Anchor,
    color: '#cf4436',
    make: (at) => [{ kind: 'boat', at, course: 'drift' }],
  },
  gauge: {
    label: 'Gauge',
    help: 'It plots the level and the discharge of a river',
    icon: Gauge,
    color: '#7a55d6',
    make: (at) => [{ kind: 'gauge', at, reach: 12 }],
  },
  fountain: {
    label: 'Fountain',
    help: 'A jet of particles',
    icon: Sparkles,
    color: '#10917a',
    make: (at) => [{ kind: 'fountain', at, mode: 'follow', bounce: 0.25, speed: 16, lean: 0, heading: 0 }],
  },
};

export const KIND_NAMES = Object.keys(KINDS) as FixtureKind[];

export function placer(kind: FixtureKind): Tool {
  const { label, help, icon } = KINDS[kind];
  const fixturesAt = ({ voxels, kit }: Hands, aim: Aim | null): Fixture[] =>
    aim && voxels.grid.contains(...aim.air) ? KINDS[kind].make(aim.air, voxels, kit.gateHeight.value) : [];
  return {
    label,
    help,
    icon,
    tint: '#ffffff',
    options: kind === 'gate' ? ['gateHeight'] : [],
    hover(hands, aim) {
      const outlines = fixturesAt(hands, aim).flatMap((each) =>
        each.kind === 'gate' ? [{ box: each.box }] : [],
      );
      return outlines.length > 0 ? { outlines } : spotPreview(hands, aim);
    },
    click(hands, aim) {
      const { dials, outlook } = hands.game;
      const stroke = hands.beginStroke();
      for (const fixture of fixturesAt(hands, aim)) {
        const { waitingId, id } = dials.place(fixture, stroke);
        outlook.selected.value = waitingId;
        void id.then((given) => {
          if (outlook.selected.value === waitingId) outlook.selected.value = given;
        });
      }
    },
  };
}
