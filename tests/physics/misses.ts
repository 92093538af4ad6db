/**
 * The rows that the water is known to miss, each with its worst accepted score: the error in per cent where the
 * row shows one, or else the measurement. The manual gives the causes.
 */
import type { DeclaredMisses } from './report/table';

export const DECLARED_MISSES: DeclaredMisses = {
  'Ritter, 4 deep, after 5 s: front, m': -7.6,
  'Ritter, 4 deep, after 5 s: profile, % in L1': 3.45,
  'Ritter, 4 deep, after 2 s: front, m': -9,
  'Ritter, 4 deep, after 2 s: profile, % in L1': 5.7,
  'Stoker, 5 over 1, after 3 s: profile, % in L1': 2.85,
  'Sluice, barely drowned, q = 1.5: coefficient': 0.83,
  'Pier 2 wide: least current behind it ÷ before it': 0.03,
  'Channel at 45°, 3.5 wide: q ÷ Manning’s at its depth': -19,
  'Thacker, radius 10 and 2 deep: period, s': 5.1,
  'Thacker, radius 10 and 2 deep: amplitude after it, %': 78,
  'Building: arrival at G1, s': 48,
  'Building: arrival at G2, s': 67,
  'Building: arrival at G3, s': 38,
  'Building: arrival at G4, s': 48,
};
