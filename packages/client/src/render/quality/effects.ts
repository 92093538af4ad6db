import type { Node } from 'three/webgpu';
import { sharedUniform } from '../shared-uniform';

/** The effects that a slow GPU does without, in the order in which they are dropped. */
export const EFFECTS = ['reflections', 'mist', 'caustics', 'refraction', 'clouds', 'glowLight'] as const;

export type Effect = (typeof EFFECTS)[number];

/** Says which effects are drawn. Shaders branch on a uniform, so switching an effect compiles nothing. */
export class Effects {
  private readonly uniforms = new Map(EFFECTS.map((effect) => [effect, sharedUniform(0)]));
  private readonly motionQuery = matchMedia('(prefers-reduced-motion: reduce)');

  constructor(dropped: number) {
    this.drop(dropped);
  }

  /** Whether the player has asked their system for less motion. */
  get reducedMotion(): boolean {
    return this.motionQuery.matches;
  }

  /** Switches off the first `count` effects, and switches on the rest. */
  drop(count: number): void {
    EFFECTS.forEach((effect, index) => this.set(effect, index >= count));
  }

  set(effect: Effect, isOn: boolean): void {
    this.uniformOf(effect).value = Number(isOn);
  }

  isOn(effect: Effect): boolean {
    return this.uniformOf(effect).value === 1;
  }

  /** Returns the condition for a shader's `If`. It is uniform, so the branch may sample textures. */
  isOnNode(effect: Effect): Node<'bool'> {
    return this.uniformOf(effect).greaterThan(0);
  }

  private uniformOf(effect: Effect): Node<'float'> & { value: number } {
    return this.uniforms.get(effect) as Node<'float'> & { value: number };
  }
}
