import { useSignal } from '@preact/signals';
import { ArrowDown, ArrowUp, type LucideIcon } from 'lucide-preact';
import type { JSX, TargetedPointerEvent } from 'preact';
import { useEffect } from 'preact/hooks';
import type { BodyInput } from './body-input';
import type { MoveIntent } from './body-state';

/** The stick does nothing within the first share of its radius, walks up to the second, and runs past it. */
const STICK = { dead: 0.12, walk: 0.7, run: 0.98 };

interface Props {
  input: BodyInput;
  held: MoveIntent;
  isInWater: boolean;
  onJump: () => void;
}

/** The crosshair of a locked mouse, or the stick and the buttons of a touch screen. */
export function BodyHud({ input, held, isInWater, onJump }: Props): JSX.Element | null {
  if (input.isLocked.value) return <div class="crosshair" />;
  if (!input.usesTouch.value) return null;
  const holdUp = (isHeld: boolean): void => {
    held.up = Number(isHeld);
    if (isHeld) onJump();
  };
  return (
    <div class="body-controls">
      <Stick held={held} />
      <div>
        {isInWater && (
          <HoldButton
            key="dive"
            icon={ArrowDown}
            label="Dive"
            onHold={(isHeld) => (held.up = isHeld ? -1 : 0)}
          />
        )}
        <HoldButton key="jump" icon={ArrowUp} label={isInWater ? 'Swim up' : 'Jump'} onHold={holdUp} />
      </div>
    </div>
  );
}

function Stick({ held }: { held: MoveIntent }): JSX.Element {
  const knob = useSignal([0, 0]);
  const tilt = (x: number, y: number): void => {
    const length = Math.hypot(x, y);
    const scale = length < STICK.dead ? 0 : 1 / Math.max(length, STICK.walk);
    Object.assign(held, { right: scale * x, forward: -scale * y, runs: length > STICK.run });
    knob.value = [x, y].map((part) => part / Math.max(1, length));
  };
  // A stick that goes away under the thumb, as when the map opens, hears of no release.
  useEffect(() => () => tilt(0, 0), []);
  const follow = ({
    currentTarget,
    pointerId,
    clientX,
    clientY,
  }: TargetedPointerEvent<HTMLElement>): void => {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { left, top, width } = currentTarget.getBoundingClientRect();
    tilt((2 * (clientX - left)) / width - 1, (2 * (clientY - top)) / width - 1);
  };
  return (
    <div
      class="stick"
      role="img"
      aria-label="Stick for walking"
      style={{ '--x': knob.value[0], '--y': knob.value[1] }}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        follow(event);
      }}
      onPointerMove={follow}
      onPointerUp={keepFromTools}
      onLostPointerCapture={() => tilt(0, 0)}
    />
  );
}

function HoldButton({
  icon: Icon,
  label,
  onHold,
}: {
  icon: LucideIcon;
  label: string;
  onHold: (isHeld: boolean) => void;
}): JSX.Element {
  const press = (event: TargetedPointerEvent<HTMLElement>): void => {
    onHold(true);
    // The button may go away while it is held, so the window hears of the release.
    const listening = new AbortController();
    const release = ({ pointerId }: PointerEvent): void => {
      if (pointerId !== event.pointerId) return;
      listening.abort();
      onHold(false);
    };
    for (const type of ['pointerup', 'pointercancel'] as const)
      addEventListener(type, release, { capture: true, signal: listening.signal });
  };
  return (
    <button
      aria-label={label}
      onPointerDown={press}
      onPointerUp={keepFromTools}
      onContextMenu={(event) => event.preventDefault()}
    >
      <Icon size={26} aria-hidden />
    </button>
  );
}

/** The page ends a tool's stroke when any finger lifts, but another finger may be holding the tool. */
function keepFromTools(event: Event): void {
  event.stopPropagation();
}

/** Says how to walk, in the words that fit the player's pointer. */
export function helpFor({ isLocked, canLock, usesTouch }: BodyInput, isInWater: boolean): string {
  if (usesTouch.value) return 'Drag to look';
  const keys = isInWater ? 'W A S D swim, Q dives, Space rises.' : 'W A S D walk, Shift runs, Space jumps.';
  if (isLocked.value) return `${keys} Esc frees the pointer.`;
  return `${keys} ${canLock.value ? 'Click the world' : 'Right-drag'} to look round.`;
}
