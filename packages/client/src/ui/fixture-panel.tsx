import {
  type Fixture,
  FIXTURE_RANGES,
  type FixtureChanges,
  layersOf,
} from '@spillway/shared/fixtures/fixture';
import type { JSX } from 'preact';
import type { Game } from '../app/game';
import { Card, Choice, Guarded, Slider } from './controls';
import { GaugeChart } from './gauge-chart';

/** A slider for a rate goes by these, in voxels a second. */
const RATES = [0, 0.2, 0.5, 1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 75, 100, 200, 500];

const MODE_HELP = {
  stop: 'Particles stop at what they hit, and then drop.',
  slide: 'Particles slide on floors, and keep falling along walls.',
  follow: 'Particles also run along a wall that they hit at an angle.',
};

interface Props {
  game: Game;
  id: string;
  fixture: Fixture;
}

export function FixturePanel({ game, id, fixture }: Props): JSX.Element {
  const close = (): void => void (game.outlook.selected.value = null);
  if (game.dials.isWaiting(id)) {
    return (
      <Card title={id} onClose={close}>
        <p class="quiet">It starts once the server has it.</p>
      </Card>
    );
  }
  return (
    <Card title={id} onClose={close}>
      {fixture.kind === 'gauge' && <GaugeChart game={game} id={id} />}
      {fixture.kind === 'boat' && <RideButton game={game} id={id} />}
      <Guarded objection={game.status.objectionTo('edit')}>
        <Dials {...{ game, id, fixture }} />
        <button
          class="plain"
          onClick={() => void game.send({ tool: 'removeFixture', id }, game.hands.beginStroke())}
        >
          Remove
        </button>
      </Guarded>
    </Card>
  );
}

function RideButton({ game: { outlook }, id }: Omit<Props, 'fixture'>): JSX.Element {
  const isRiding = outlook.riding.value === id;
  const ride = (): void => {
    outlook.riding.value = isRiding ? null : id;
    outlook.map.value = false;
  };
  return (
    <button class="primary" onClick={ride}>
      {isRiding ? 'Get off' : 'Ride along'}
    </button>
  );
}

function Dials({ game, id, fixture }: Props): JSX.Element {
  const { measures } = game;
  const adjust = (changes: FixtureChanges): void => game.dials.adjust(id, changes);
  switch (fixture.kind) {
    case 'spring':
    case 'sink':
      return (
        <Slider
          label={fixture.kind === 'spring' ? 'Gives' : 'Takes up to'}
          value={RATES.findLastIndex((rate) => rate <= fixture.rate)}
          range={[0, RATES.length - 1]}
          text={measures.formatDischarge(fixture.rate)}
          onInput={(index) => adjust({ rate: RATES[index] })}
        />
      );
    case 'gate': {
      const { height } = fixture;
      const text =
        height === 0 ? 'open' : height === layersOf(fixture) ? 'shut' : measures.formatDepth(height);
      return (
        <>
          <button class="primary" onClick={() => game.dials.setGate(id, height > 0 ? 0 : layersOf(fixture))}>
            {height > 0 ? 'Open the gate' : 'Shut the gate'}
          </button>
          <Slider
            label="Height"
            value={height}
            range={[0, layersOf(fixture)]}
            text={text}
            onInput={(value) => game.dials.setGate(id, value)}
          />
        </>
      );
    }
    case 'boat':
      return (
        <>
          <Choice
            label="Course"
            value={fixture.course}
            options={{ drift: 'Drift', north: 'North', east: 'East', south: 'South', west: 'West' }}
            onChoose={(course) => adjust({ course })}
          />
          <button class="plain" onClick={() => adjust({ at: [...fixture.at] })}>
            Back to the start
          </button>
        </>
      );
    case 'gauge':
      return (
        <Slider
          label="Width"
          help="It counts the water that passes within this width"
          value={fixture.reach}
          range={[1, 64]}
          text={measures.formatLength(2 * fixture.reach + 1)}
          onInput={(reach) => adjust({ reach })}
        />
      );
    case 'fountain':
      return (
        <>
          <Choice
            label="Collisions"
            value={fixture.mode}
            options={{ stop: 'Stop', slide: 'Slide', follow: 'Follow' }}
            onChoose={(mode) => adjust({ mode })}
          />
          <p class="quiet">{MODE_HELP[fixture.mode]}</p>
          <Slider
            label="Bounce"
            value={fixture.bounce}
            range={FIXTURE_RANGES.bounce}
            step={1 / 16}
            text={`${Math.round(100 * fixture.bounce)}%`}
            onInput={(bounce) => adjust({ bounce })}
          />
          <Slider
            label="Speed"
            value={fixture.speed}
            range={FIXTURE_RANGES.speed}
            text={measures.formatSpeed(fixture.speed)}
            onInput={(speed) => adjust({ speed })}
          />
          <Slider
            label="Lean"
            value={fixture.lean}
            range={FIXTURE_RANGES.lean}
            text={`${fixture.lean}°`}
            onInput={(lean) => adjust({ lean })}
          />
          <Slider
            label="Heading"
            value={fixture.heading}
            range={FIXTURE_RANGES.heading}
            step={5}
            text={`${fixture.heading}°`}
            onInput={(heading) => adjust({ heading })}
          />
        </>
      );
  }
}
