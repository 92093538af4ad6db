/** The built-in challenges, as a page lists them. `levels.ts` makes their worlds. */

/** The challenges, from the easiest to the hardest. */
export const CHALLENGE_NAMES = ['village', 'sandcastle', 'power', 'aqueduct', 'spillway', 'locks'] as const;
export type ChallengeName = (typeof CHALLENGE_NAMES)[number];

export interface ChallengeEntry {
  title: string;
  /** One line for the home page. */
  about: string;
  /** About how long a first win takes. */
  minutes: number;
  /** Where the camera starts and what it looks at, as fractions of the world's size, if the usual view will not do. */
  view?: readonly [number, number, number, number, number, number];
}

export const CHALLENGE_CATALOG: Record<ChallengeName, ChallengeEntry> = {
  village: { title: 'Save the village', about: 'A flood is coming. Keep six houses dry.', minutes: 2 },
  power: {
    title: 'Power from a stream',
    about: 'One stream, one hillside: get the most power out of it.',
    minutes: 15,
  },
  sandcastle: { title: 'Hold back the tide', about: 'Keep a sandcastle dry through high water.', minutes: 5 },
  aqueduct: {
    title: 'Water for the town',
    about: 'Carry a spring across a valley, and leave the mill its share.',
    minutes: 20,
    view: [0.5, 2.6, 1.5, 0.5, 0.2, 0.62],
  },
  spillway: {
    title: 'The design storm',
    about: 'Get a flood past an earth dam, and keep the lake.',
    minutes: 20,
    view: [0.5, 2.5, 1.55, 0.5, 0.2, 0.58],
  },
  locks: {
    title: 'Over the hill',
    about: 'Lift a boat over a ridge by locks, with little water to spare.',
    minutes: 30,
    view: [0.5, 3.6, 1.15, 0.5, 0.2, 0.55],
  },
};
