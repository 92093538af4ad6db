/** The tiles of the home page, each of which starts a world. */
import { useSignal } from '@preact/signals';
import { CHALLENGE_CATALOG, type ChallengeName } from '@spillway/shared/challenges/levels/catalog';
import { LIMITS } from '@spillway/shared/limits';
import { CATALOG, type TerrainName, USUAL_SIZES } from '@spillway/shared/terrain/generators/catalog';
import type { Vec3 } from '@spillway/shared/vector';
import { type LucideIcon, Trophy } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { bestStars, Stars } from '../challenges/stars';
import type { WorldRequest } from '../session/requests';

const PICTURES = import.meta.glob<string>('../ui/pictures/*.jpg', {
  eager: true,
  import: 'default',
  query: '?no-inline',
});

const SIDES = [64, 128, 256, LIMITS.requestedSize[0]];
const SIZES: Partial<Record<TerrainName, Vec3>> = USUAL_SIZES;

export function pictureOf(terrain = ''): string | undefined {
  return PICTURES[`../ui/pictures/${terrain}.jpg`];
}

interface TileProps {
  title: string;
  blurb: string;
  picture?: string;
  /** Stands in for a missing picture. */
  icon?: LucideIcon;
  onClick: () => void;
  /** Laid over the top corners of the picture. */
  children?: ComponentChildren;
}

export function Tile({ title, blurb, picture, icon: Icon, onClick, children }: TileProps): JSX.Element {
  return (
    <div class="tile-holder">
      <button class="tile" onClick={onClick}>
        {picture ? (
          <img src={picture} alt="" />
        ) : (
          <i>{Icon && <Icon size={36} strokeWidth={1.4} aria-hidden />}</i>
        )}
        <b>{title}</b>
        <span class="quiet">{blurb}</span>
      </button>
      <div class="row spread corners">{children}</div>
    </div>
  );
}

export interface Starter {
  /** The terrain or the challenge that is being made, if any. */
  making: string | null;
  start(name: string, request: WorldRequest): void;
}

export function TerrainTile({ terrain, starter }: { terrain: TerrainName; starter: Starter }): JSX.Element {
  const { title, blurb } = CATALOG[terrain];
  const usual = SIZES[terrain];
  const side = useSignal(usual?.[0] ?? 0);
  // A narrow world is also lower, or its hills would be cliffs.
  const size: Vec3 | undefined = usual && [side.value, Math.min(usual[1], side.value / 2), side.value];
  return (
    <Tile
      title={starter.making === terrain ? 'Making it…' : title}
      blurb={blurb}
      picture={pictureOf(terrain)}
      onClick={() => starter.start(terrain, { terrain, size })}
    >
      {usual && (
        <select
          class="badge"
          aria-label={`Size of ${title}`}
          title="The width and depth of the world, in voxels"
          value={side.value}
          onChange={(event) => (side.value = Number(event.currentTarget.value))}
        >
          {[...new Set([...SIDES, usual[0]])]
            .sort((a, b) => a - b)
            .map((each) => (
              <option key={each} value={each}>{`${each} × ${each}`}</option>
            ))}
        </select>
      )}
    </Tile>
  );
}

export function ChallengeTile({
  challenge,
  starter,
}: {
  challenge: ChallengeName;
  starter: Starter;
}): JSX.Element {
  const { title, about, minutes } = CHALLENGE_CATALOG[challenge];
  return (
    <Tile
      title={starter.making === challenge ? 'Making it…' : title}
      blurb={about}
      picture={pictureOf(challenge)}
      icon={Trophy}
      onClick={() => starter.start(challenge, { challenge })}
    >
      <span class="badge">
        <Stars stars={bestStars.value[challenge] ?? 0} />
      </span>
      <span class="badge">{minutes} min</span>
    </Tile>
  );
}
