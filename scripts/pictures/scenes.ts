/** The camera and the moment of each picture in the gallery. */
import type { ChallengeName } from '@spillway/shared/challenges/levels/catalog';
import type { TerrainName } from '@spillway/shared/terrain/generators/catalog';
import type * as Spillway from '../../packages/server/src/api/types';

export interface Scene {
  target: number[];
  from: number[];
  /** A smooth sea looks the same on a small planet, where it settles far sooner. */
  planet?: { side: number };
  /** Brings the world to a moment worth showing. */
  play?(player: Spillway.Player): Promise<void>;
}

const SECOND = 30;
const SCENES: Record<TerrainName, Scene> = {
  valley: { target: [128, 14, 150], from: [176, 84, 306], play: (player) => player.step(5 * SECOND) },
  'earth-dam': {
    target: [80, 6, 98],
    from: [108, 50, 196],
    async play(player) {
      await player.edit({ tool: 'sand', at: [80, 18, 74], radius: 6.45, amount: -3.7 });
      await player.step(34 * SECOND);
    },
  },
  beach: { target: [62, 6, 74], from: [88, 38, 130], play: (player) => player.step(95 * SECOND) },
  'stream-table': {
    target: [78, 2, 34],
    from: [138, 60, 84],
    async play(player) {
      await player.step(90 * SECOND);
      await player.configure({ seaLevel: 4 });
      await player.step(90 * SECOND);
    },
  },
  catchment: {
    target: [32, 6, 38],
    from: [48, 56, 104],
    async play(player) {
      await player.storm({ mmPerHour: 50, hours: 1 });
      await player.step(80 * SECOND);
    },
  },
  island: { target: [82, 15, 84], from: [116, 70, 200], play: (player) => player.step(30 * SECOND) },
  canal: {
    target: [63, 12, 64],
    from: [92, 48, 112],
    async play(player) {
      await player.step(4 * SECOND);
      await player.adjust('Upper gate', { height: 0 });
      await player.step(SECOND);
    },
  },
  caves: {
    target: [66, 27, 90],
    from: [82, 62, 206],
    async play(player) {
      await player.adjust('Sluice', { height: 0 });
      await player.step(28 * SECOND);
    },
  },
  fountains: { target: [65, 14, 50], from: [80, 48, 156] },
  flume: {
    target: [88, 6, 34],
    from: [48, 44, 128],
    async play(player) {
      await player.adjust('Dam', { height: 0 });
      await player.step(4 * SECOND);
    },
  },
  planet: { target: [14, 32, 82], from: [46, 102, 262] },
  ocean: {
    planet: { side: 32 },
    target: [0, 7.5, 21],
    from: [0, 28, 78],
    async play(player) {
      await player.configure({ moonMass: 2000, moonLatitude: 20, moonLongitude: 64 });
      await player.step(40 * SECOND);
    },
  },
  sandbox: {
    target: [64, 20, 66],
    from: [88, 66, 128],
    // Bare sand would show nothing, so this shows what a minute of play makes of it.
    async play(player) {
      for (let x = 20; x <= 100; x += 2) {
        const z = Math.round(66 + 10 * Math.sin(x / 9));
        await player.edit({ tool: 'remove', shape: { sphere: [x, 25, z], radius: 4.45 } });
      }
      await player.edit({ tool: 'remove', shape: { sphere: [86, 32, 62], radius: 15 } });
      for (const [x, z, radius] of [
        [42, 42, 11],
        [56, 46, 7],
        [30, 50, 6],
      ])
        await player.edit({ tool: 'add', shape: { sphere: [x, 21, z], radius }, color: '#d0b981' });
      await player.edit({
        tool: 'flood',
        shape: {
          box: [
            [0, 0, 0],
            [127, 22, 127],
          ],
        },
      });
    },
  },
  empty: { target: [214, 4, 208], from: [268, 24, 284] },
};

const MASONRY = '#c9b28a';
const CHALLENGE_SCENES: Record<ChallengeName, Scene> = {
  village: {
    target: [46, 6, 52],
    from: [74, 50, 122],
    async play(player) {
      await player.release();
      await player.step(12 * SECOND);
    },
  },
  power: {
    target: [26, 12, 28],
    from: [44, 46, 92],
    async play(player) {
      await player.place({ kind: 'wheel', at: [18, 10, 33] });
      await player.place({ kind: 'wheel', at: [18, 7, 39] });
      await player.release();
      await player.step(10 * SECOND);
    },
  },
  locks: { target: [48, 7, 26], from: [44, 54, 90] },
  sandcastle: {
    target: [32, 6, 35],
    from: [44, 24, 70],
    async play(player) {
      await player.release();
      await player.step(25 * SECOND);
    },
  },
  aqueduct: {
    target: [42, 11, 34],
    from: [30, 40, 98],
    async play(player) {
      const points = [
        [18, 17, 32],
        [57, 14, 32],
      ] as const;
      await player.edit({ tool: 'path', form: 'aqueduct', points, width: 2, height: 1, color: MASONRY });
      await player.release();
      await player.step(30 * SECOND);
    },
  },
  spillway: {
    target: [34, 7, 30],
    from: [52, 38, 86],
    async play(player) {
      await player.edit({
        tool: 'remove',
        shape: {
          box: [
            [43, 10, 25],
            [52, 12, 31],
          ],
        },
      });
      await player.release();
      await player.step(62 * SECOND);
    },
  },
};

export const GALLERY_SCENES = { ...SCENES, ...CHALLENGE_SCENES };

/** Returns the options that create the world of a scene. */
export function worldOf(name: keyof typeof GALLERY_SCENES): Spillway.WorldOptions {
  return name in SCENES
    ? { terrain: name as TerrainName, planet: GALLERY_SCENES[name].planet }
    : { challenge: name as ChallengeName };
}
