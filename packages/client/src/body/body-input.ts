import { signal } from '@preact/signals';
import { Vector2 } from 'three/webgpu';
import type { ToolController } from '../tools/tool-controller';
import { TOOLS } from '../tools/tools';
import type { MoveIntent } from './body-state';

/** How far the view turns for a pixel, in radians. */
const TURN_RATES = { locked: 0.0024, drag: 0.005 };
/** Browsers sometimes report one huge movement as they take the lock. */
const MAX_MOVEMENT = 400;
/** The logarithm of the zoom, for each pixel of the wheel, and the most for one event. */
const ZOOM_RATE = 0.003;
const MAX_ZOOM = 0.3;
/** A finger that moves further than this many pixels looks round, and does not tap. */
const TAP_SLOP = 10;
/** A finger that rests for this long holds the tool down, and can then drag it. */
const HOLD_MS = 350;
/** Space does not jump while one of these has the focus. */
const TAKES_SPACE = 'input:not([type=range]), textarea, select, dialog *';

/** What the pointer and the keys act on while the player is in a body. */
export interface InputTarget {
  readonly tools: ToolController;
  readonly held: MoveIntent;
  /** Whether the body's view is on screen, and not the map. */
  isShown(): boolean;
  /** Turns the view to the right and up, in radians. */
  turn(right: number, up: number): void;
  zoom(factor: number): void;
  /** Asks for one jump, however short the press was. */
  jump(): void;
}

interface Finger {
  at: Vector2;
  start: Vector2;
  role: 'tap' | 'look' | 'tool';
  timer: number;
}

/**
 * The mouse, the fingers and the extra keys of a player who is in a body. A locked mouse looks round and uses the tool at
 * the crosshair. A free one uses the tool where it points, through the page's usual listeners, and looks by dragging.
 */
export class BodyInput {
  readonly isLocked = signal(false);
  /** Whether the browser has ever granted the lock. Until it has, a click is not spent on asking again. */
  readonly canLock = signal(false);
  readonly usesTouch = signal(matchMedia('(pointer: coarse)').matches);
  /** Whether a drag with the left button looks round, since the tool has no use for it. */
  hasPrimary = false;
  private readonly listening = new AbortController();
  private readonly fingers = new Map<number, Finger>();
  private drag: { at: Vector2; button: number } | null = null;

  constructor(
    private readonly element: HTMLElement,
    private readonly target: InputTarget,
  ) {
    // These listen on the window in the capture phase, so that they can keep an event from the usual listeners.
    const options = { signal: this.listening.signal, capture: true, passive: false };
    const onWorld =
      <Kind extends Event>(handle: (event: Kind) => void) =>
      (event: Kind): void => {
        if (element.contains(event.target as Node) && target.isShown()) handle(event);
      };
    addEventListener(
      'pointerdown',
      onWorld<PointerEvent>((event) => this.press(event)),
      options,
    );
    addEventListener(
      'wheel',
      onWorld<WheelEvent>((event) => this.scroll(event)),
      options,
    );
    addEventListener(
      'contextmenu',
      onWorld((event) => event.preventDefault()),
      options,
    );
    addEventListener('pointermove', (event) => this.move(event), options);
    for (const type of ['pointerup', 'pointercancel'] as const)
      addEventListener(type, (event) => this.lift(event), options);
    for (const type of ['keydown', 'keyup'] as const)
      addEventListener(type, (event) => this.key(event), options);
    addEventListener('blur', () => this.letGo(), { signal: options.signal });
    document.addEventListener('pointerlockchange', () => this.followLock(), options);
  }

  /** The middle of the view, in pixels of the page. */
  private get crosshair(): Vector2 {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return new Vector2(left + width / 2, top + height / 2);
  }

  async lock(): Promise<void> {
    if (this.usesTouch.value) return;
    try {
      await this.element.requestPointerLock();
      if (this.listening.signal.aborted) this.unlock();
    } catch {
      // The browser has no lock, or refuses it for now. Dragging still looks round.
    }
  }

  unlock(): void {
    if (document.pointerLockElement === this.element) document.exitPointerLock();
  }

  dispose(): void {
    this.listening.abort();
    this.unlock();
    this.letGo();
    if (this.isLocked.value) this.target.tools.move(null);
  }

  private followLock(): void {
    const { tools } = this.target;
    const isLocked = (this.isLocked.value = document.pointerLockElement === this.element);
    this.canLock.value ||= isLocked;
    tools.release();
    tools.move(isLocked ? this.crosshair : null);
  }

  private letGo(): void {
    for (const { timer } of this.fingers.values()) clearTimeout(timer);
    this.fingers.clear();
    this.drag = null;
    Object.assign(this.target.held, { right: 0, forward: 0, up: 0, runs: false });
  }

  private key(event: KeyboardEvent): void {
    const { target } = this;
    target.held.runs = event.shiftKey;
    if (event.code !== 'Space') return;
    if (event.type === 'keyup') target.held.up = 0;
    if (event.target instanceof Element && event.target.matches(TAKES_SPACE)) return;
    // Space would also press the button that was clicked last.
    event.preventDefault();
    if (event.type === 'keyup') return;
    target.held.up = 1;
    if (!event.repeat) target.jump();
  }

  private scroll(event: WheelEvent): void {
    event.preventDefault();
    const step = event.deltaMode === event.DOM_DELTA_PIXEL ? ZOOM_RATE * Math.abs(event.deltaY) : MAX_ZOOM;
    this.target.zoom(Math.exp(Math.sign(event.deltaY) * Math.min(step, MAX_ZOOM)));
  }

  private press(event: PointerEvent): void {
    const at = new Vector2(event.clientX, event.clientY);
    this.usesTouch.value = event.pointerType === 'touch';
    if (event.pointerType === 'touch') {
      event.stopPropagation();
      this.touch(event.pointerId, at);
    } else if (this.isLocked.value) {
      event.stopPropagation();
      if (event.button === 2) this.unlock();
      if (event.button === 0 && event.altKey) this.target.tools.click(this.crosshair, TOOLS.pick);
      else if (event.button === 0) this.useTool(this.crosshair);
    } else if (event.button === 0 && event.pointerType === 'mouse' && this.canLock.value) {
      event.stopPropagation();
      void this.lock();
    } else this.drag = { at, button: event.button };
  }

  private touch(id: number, at: Vector2): void {
    const { fingers } = this;
    const hold = (): void => {
      if (finger.role !== 'tap' || !this.target.tools.wouldDrag(at)) return;
      finger.role = 'tool';
      this.useTool(at);
    };
    const finger: Finger = { at, start: at, role: 'tap', timer: window.setTimeout(hold, HOLD_MS) };
    fingers.set(id, finger);
    if (fingers.size === 1) return;
    this.target.tools.cancel();
    for (const each of fingers.values()) each.role = 'look';
  }

  private useTool(at: Vector2): void {
    const { tools } = this.target;
    tools.move(at);
    if (tools.wouldDrag(at)) tools.press(at);
    else tools.click(at);
  }

  private move(event: PointerEvent): void {
    const at = new Vector2(event.clientX, event.clientY);
    const finger = this.fingers.get(event.pointerId);
    if (finger) {
      event.stopPropagation();
      this.slide(finger, at);
    } else if (this.isLocked.value) {
      event.stopPropagation();
      // An undo takes the tool off the world, and a new size of window moves the crosshair.
      const { crosshair, target } = this;
      if (!target.tools.pointer.value?.equals(crosshair)) target.tools.move(crosshair);
      const movement = new Vector2(event.movementX, event.movementY);
      if (movement.length() < MAX_MOVEMENT) this.turnBy(movement, TURN_RATES.locked);
    } else if (this.drag) {
      if (this.drag.button !== 0 || this.hasPrimary)
        this.turnBy(at.clone().sub(this.drag.at), TURN_RATES.drag);
      this.drag.at = at;
    }
  }

  private slide(finger: Finger, to: Vector2): void {
    const from = finger.at;
    finger.at = to;
    if (finger.role === 'tap' && to.distanceTo(finger.start) > TAP_SLOP) finger.role = 'look';
    const other = [...this.fingers.values()].find((each) => each !== finger);
    if (other)
      this.target.zoom(Math.max(1, from.distanceTo(other.at)) / Math.max(1, to.distanceTo(other.at)));
    else if (finger.role === 'tool') this.target.tools.move(to);
    else if (finger.role === 'look') this.turnBy(to.clone().sub(from), TURN_RATES.drag);
  }

  private lift(event: PointerEvent): void {
    this.drag = null;
    const finger = this.fingers.get(event.pointerId);
    if (!finger) return;
    event.stopPropagation();
    clearTimeout(finger.timer);
    this.fingers.delete(event.pointerId);
    if (event.type === 'pointercancel') return this.target.tools.cancel();
    if (finger.role === 'tap') this.useTool(finger.at);
    this.target.tools.release();
  }

  private turnBy({ x, y }: Vector2, rate: number): void {
    this.target.turn(rate * x, -rate * y);
  }
}
