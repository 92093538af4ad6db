import type { Command } from '@spillway/shared/edits/command';
import { fixturesOf } from '@spillway/shared/fixtures/fixture';
import type { Vec3 } from '@spillway/shared/vector';
import { ruleScaleOf } from '@spillway/shared/world/scale';
import type { World } from '@spillway/shared/world/world';
import type { BodyEvent, BodyState } from '../body/body-state';
import type { Engine } from '../engine/engine';
import { decodeTexel, texelOf } from '../engine/surface';
import { wheelIn } from '../fixtures/machines';
import type { PacedReplica } from '../session/paced-replica';
import type { ViewState } from '../state/view-state';
import { type Cue, cueOf, effectOfBody } from './cues';
import { Ears, type EarsRig } from './ears';
import { EffectLimiter } from './effect-limiter';
import { hearEvent, hearRain, hearWater, OPEN_HERTZ, type Placement, type VoiceLevel } from './hearing';
import { Mixer } from './mixer';
import { synthesizeBank } from './synthesis/bank';
import { WaterSources } from './water-sources';
import { type TurningWheel, WheelSounds } from './wheel-sounds';

const UPDATE_MS = 100;
const MEASURE_MS = 190;
/** A world that has taken no step for this long is at rest, or has lost its connection. */
const STALLED_MS = 1000;
/** The gain of a body's gentlest step or splash. */
const SOFTEST_MOVE = 0.4;
const IN_THE_HEAD: Placement = { gain: 1, pan: 0, cutoffHertz: OPEN_HERTZ };

export interface SoundscapeDeps {
  readonly rig: EarsRig;
  readonly body: Pick<BodyState, 'isIn' | 'wetness' | 'listen'>;
  readonly viewState: Pick<ViewState, 'map' | 'flying' | 'cut'>;
  readonly replica: Pick<PacedReplica, 'world' | 'isCatchingUp'>;
}

/** What is known of one world's water. A read that never ends, as after a lost GPU, holds up no other world. */
interface Readings {
  world: World<Engine>;
  sources: WaterSources;
  /** When the water is next measured; Infinity while a measurement is under way. */
  dueMs: number;
  isReadingEye: boolean;
  eye: 'open' | 'sheltered' | 'underwater';
  lastStep: { tick: number; ms: number };
}

export async function openSoundscape(game: SoundscapeDeps, output: AudioNode): Promise<Soundscape> {
  const bank = await synthesizeBank(
    () => new Worker(new URL('./synthesis/synthesis.worker.ts', import.meta.url), { type: 'module' }),
  );
  return new Soundscape(game, new Mixer(output, bank));
}

/** Follows the world and the camera on a timer of its own, and tells the mixer what is to be heard. */
export class Soundscape {
  private readonly limiter: EffectLimiter;
  private readonly wheelSounds: WheelSounds;
  private readings: Readings | null = null;
  private timer: number | null = null;

  constructor(
    private readonly game: SoundscapeDeps,
    private readonly mixer: Mixer,
  ) {
    this.limiter = new EffectLimiter(mixer);
    this.wheelSounds = new WheelSounds(mixer);
    game.body.listen((event) => this.hearBody(event));
  }

  run(isOn: boolean): void {
    if (isOn) this.timer ??= window.setInterval(() => this.update(performance.now()), UPDATE_MS);
    if (isOn || this.timer === null) return;
    clearInterval(this.timer);
    this.timer = this.readings = null;
    this.limiter.clear();
    this.mixer.setLevels([]);
  }

  hear(command: Command, isOwn: boolean): void {
    const { world } = this.game.replica;
    const cue = world && cueOf(world, command);
    if (cue) this.play(cue, isOwn);
  }

  play({ name, at }: Cue, isOwn: boolean): void {
    // Effects would pile up in a context that the browser has stopped, and all sound when it starts again.
    if (!this.mixer.isRunning) return;
    const placement = at && place(this.ears(), at);
    if (isOwn) this.limiter.playOwn(name, placement ?? IN_THE_HEAD);
    else if (placement && !this.game.replica.isCatchingUp) this.limiter.offer(name, placement);
  }

  private hearBody(event: BodyEvent): void {
    if (this.timer === null || !this.mixer.isRunning) return;
    const gain = SOFTEST_MOVE + (1 - SOFTEST_MOVE) * event.strength;
    this.mixer.play(effectOfBody(event, this.game.body.wetness), { ...IN_THE_HEAD, gain });
  }

  private ears(): Ears {
    const { rig, viewState, body } = this.game;
    const isInside = body.isIn.value || viewState.flying.value || this.readings?.eye === 'underwater';
    return new Ears(rig, viewState.map.value ? 'map' : isInside ? 'firstPerson' : 'orbit', innerHeight);
  }

  private update(nowMs: number): void {
    const { mixer } = this;
    const { world } = this.game.replica;
    if (!mixer.isRunning) return;
    if (!world) return mixer.setLevels([]);
    if (this.readings?.world !== world) this.readings = startReadings(world);
    const { readings } = this;
    if (world.tick !== readings.lastStep.tick) readings.lastStep = { tick: world.tick, ms: nowMs };
    const isFlowing = world.settings.speed > 0 && nowMs - readings.lastStep.ms < STALLED_MS;
    const ears = this.ears();
    if (!readings.isReadingEye) void this.readEye(readings);
    if (isFlowing && nowMs >= readings.dueMs) void measure(readings, ears, nowMs);
    mixer.setUnderwater(readings.eye === 'underwater');
    mixer.setLevels(isFlowing ? levelsOf(readings, ears) : []);
    this.wheelSounds.update(isFlowing ? wheelsOf(world, ears) : []);
    this.limiter.update();
  }

  /** Finds out whether the camera is under water or under a roof. */
  private async readEye(readings: Readings): Promise<void> {
    const { rig, viewState } = this.game;
    const { grid, space, basins, water } = readings.world;
    const point = space.fromDrawn(rig.camera.position.toArray());
    const [x, y, z] = point.map(Math.floor);
    if (viewState.map.value || !grid.contains(x, y, z) || y >= (viewState.cut.value ?? Infinity)) {
      readings.eye = 'open';
      return;
    }
    const column = grid.columnAt(x, z);
    const basin = basins.basinOver(column, y);
    readings.isReadingEye = true;
    const { level, floor } = decodeTexel(await water.readTexel(texelOf(basins, basin)));
    readings.isReadingEye = false;
    readings.eye = level > Math.max(floor, point[1]) ? 'underwater' : basin === column ? 'open' : 'sheltered';
  }
}

function startReadings(world: World<Engine>): Readings {
  return {
    world,
    sources: new WaterSources(world.grid, world.water),
    dueMs: 0,
    isReadingEye: false,
    eye: 'open',
    lastStep: { tick: world.tick, ms: -Infinity },
  };
}

async function measure(readings: Readings, ears: Ears, nowMs: number): Promise<void> {
  readings.dueMs = Infinity;
  await readings.sources.measure((x, z) => ears.distanceTo(x, z));
  readings.dueMs = nowMs + MEASURE_MS;
}

function place(ears: Ears, at: Vec3): Placement | null {
  const position = ears.locate(at);
  return position && hearEvent(ears, position);
}

function levelsOf({ world, sources, eye }: Readings, ears: Ears): VoiceLevel[] {
  const heard = sources.spots.flatMap(({ at, powers }) => {
    const position = ears.locate(at);
    return position ? [{ position, powers }] : [];
  });
  const rain = world.rain * (ruleScaleOf(world.spec)?.millimetresPerHour ?? 1);
  return [...hearWater(ears, heard), ...hearRain(rain, eye === 'sheltered')];
}

function wheelsOf(world: World, ears: Ears): TurningWheel[] {
  return fixturesOf(world.fixtures, 'wheel').flatMap(([id, { at }]) => {
    const placement = place(ears, at);
    return placement ? [{ id, speed: Math.hypot(...(wheelIn(world, id)?.current ?? [])), placement }] : [];
  });
}
