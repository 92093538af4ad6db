/** Rain on top of the weather, in 1/65536 voxel a tick, from one tick up to another. */
export interface Storm {
  start: number;
  end: number;
  rain: number;
}

export function isStormActive(storm: Storm | null, tick: number): storm is Storm {
  return storm !== null && tick < storm.end;
}

/** Returns a new storm, which replaces the latest. A storm of no ticks only ends the one under way. */
export function stormAfter(latest: Storm | null, tick: number, rain: number, ticks: number): Storm | null {
  if (ticks > 0) return { start: tick, end: tick + ticks, rain };
  return isStormActive(latest, tick) ? { ...latest, end: tick } : latest;
}
