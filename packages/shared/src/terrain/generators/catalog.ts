/**
 * The text that the page shows for each terrain. This file imports no code, so that it brings no generator into the
 * bundle.
 */
import type { ChallengeName } from '../../challenges/levels/catalog';

export const TERRAIN_NAMES = [
  'valley',
  'earth-dam',
  'beach',
  'stream-table',
  'catchment',
  'island',
  'canal',
  'caves',
  'fountains',
  'flume',
  'planet',
  'ocean',
  'sandbox',
  'empty',
] as const;

export type TerrainName = (typeof TERRAIN_NAMES)[number];

/** The usual size of each flat terrain that is worth making at another size. The gallery offers a choice for these. */
export const USUAL_SIZES = {
  valley: [256, 128, 256],
  island: [160, 64, 160],
  sandbox: [128, 64, 128],
  empty: [256, 128, 256],
} satisfies Partial<Record<TerrainName, [number, number, number]>>;

export interface CatalogEntry {
  /** The part of the home page that offers this terrain. */
  purpose: 'play' | 'learn' | 'build';
  /** The title is also the default name of a new world with this terrain. */
  title: string;
  /** One line for a card in the gallery. */
  blurb: string;
  /** Where the camera starts and what it looks at, as fractions of the world's size, if the usual view will not do. */
  view?: readonly [number, number, number, number, number, number];
  /** What a newcomer should try first. */
  hint: {
    title: string;
    text: string;
    /** The spot that the hint asks the player to click, as fractions of the world's size. Pins keep clear of it. */
    target?: readonly [x: number, y: number, z: number];
    /** The challenge that is offered once the player has tried this. */
    leadsTo?: ChallengeName;
  };
}

export const CATALOG: Record<TerrainName, CatalogEntry> = {
  valley: {
    purpose: 'play',
    title: 'The valley',
    blurb: 'A lake behind a dam, and a village downstream.',
    hint: {
      title: 'Break the dam',
      text: 'Choose Dig and click the face of the dam. Then watch the village.',
      leadsTo: 'village',
      target: [0.5, 0.25, 0.425],
    },
  },
  'earth-dam': {
    purpose: 'play',
    title: 'The earth dam',
    blurb: 'A bank of sand holds a lake above a timber village.',
    hint: {
      title: 'Cut a notch',
      text: 'Choose Dig and click the top of the dam, and the lake does the rest. Or start a storm in the Water panel.',
      target: [0.5, 0.365, 0.46],
      leadsTo: 'village',
    },
  },
  beach: {
    purpose: 'play',
    title: 'The beach',
    blurb: 'A sandcastle, and a tide that is coming in.',
    hint: {
      title: 'Save the castle',
      text: 'The tide rises for four minutes. Choose Castle and drag a wall of sand in its way, or Build one of stone.',
    },
  },
  'stream-table': {
    purpose: 'learn',
    title: 'The stream table',
    blurb: 'A river in a tray of sand, with its valley and delta.',
    hint: {
      title: 'Watch a river work',
      text: 'It cuts a valley and builds a delta. Then lower the Base level, and watch it cut down again.',
    },
  },
  catchment: {
    purpose: 'learn',
    title: 'The catchment',
    blurb: 'Real rain, in real units, on the hills above a village.',
    view: [0.56, 2.2, 1.75, 0.5, 0.15, 0.58],
    hint: {
      title: 'Measure a flood',
      text: 'Click the Village gauge, and start a storm in the Water panel. Then Place a Gate in the gorge, and compare.',
    },
  },
  island: {
    purpose: 'play',
    title: 'The island',
    blurb: 'A mountain stream, a bay, and sea all round.',
    hint: {
      title: 'Make it rain',
      text: 'Start a storm in the Water panel and watch it find the sea. Or build a dam across the stream.',
    },
  },
  canal: {
    purpose: 'play',
    title: 'The canal',
    blurb: 'Two gates, a boat, and a lock that works.',
    hint: {
      title: 'Work the lock',
      text: 'Open the Upper gate, and shut it once the boat is in. Then open the Lower gate.',
    },
  },
  caves: {
    purpose: 'play',
    title: 'The caves',
    blurb: 'A hill cut open, with a U-bend inside.',
    hint: {
      title: 'Fill the U-bend',
      text: 'Open the Sluice, and watch the water go down and rise on the far side. Cut away the hill to see the rest.',
    },
  },
  fountains: {
    purpose: 'learn',
    title: 'The fountains',
    blurb: 'One jet, and three ways to meet a wall.',
    hint: {
      title: 'Compare the jets',
      text: 'The drops stop dead, slide up the wall, or follow it sideways. Click a pin to add some bounce.',
    },
  },
  flume: {
    purpose: 'learn',
    title: 'The flume',
    blurb: 'A dam break, a weir and a jump, beside the theory.',
    hint: {
      title: 'Choose an experiment',
      text: 'Press Dam break, Weir or Jump. A chart shows the water in that channel, with the textbook’s answer over it.',
    },
  },
  planet: {
    purpose: 'learn',
    title: 'The planet',
    blurb: 'A round world, whose oceans feel its spin.',
    hint: {
      title: 'Stop the spin',
      text: 'Open the Planet panel and stop the spin. The oceans run to the poles.',
    },
  },
  ocean: {
    purpose: 'learn',
    title: 'The ocean planet',
    blurb: 'Nothing but sea, for tides and bulges.',
    hint: {
      title: 'Raise a tide',
      text: 'Open the Planet panel and bring the moon close. Then raise a continent in the way of the tide.',
    },
  },
  sandbox: {
    purpose: 'build',
    title: 'The sandbox',
    blurb: 'Flat, deep sand to shape as you like.',
    hint: {
      title: 'Make a river',
      text: 'Dig a channel and put a Spring at one end. Then add a Boat.',
    },
  },
  empty: {
    purpose: 'build',
    title: 'Empty world',
    blurb: 'Nothing but a floor.',
    hint: {
      title: 'Start from nothing',
      text: 'Choose Build and make a basin. Then Pour water into it.',
    },
  },
};
