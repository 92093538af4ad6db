// The columns along the sides that are held at a level. Twin: packages/shared/src/water/step/rim.ts.
import { TILE, TILE_COLUMNS, xOf, zOf } from './lib/grid';
import { cellOf, ROW } from './lib/halo';
import { get, set } from './lib/memory';
import { readWord } from './lib/parameters';

let west: i32;
let east: i32;
let north: i32;
let south: i32;

export function readRim(): void {
  west = readWord();
  east = readWord();
  north = readWord();
  south = readWord();
}

/** Whether any column of a tile, or of the next along x or z, may be on the rim. */
export function isNearRim(tile: i32): bool {
  const x = xOf(tile * TILE_COLUMNS);
  const z = zOf(tile * TILE_COLUMNS);
  return (
    isWithinTile(west - x) || isWithinTile(east - x) || isWithinTile(north - z) || isWithinTile(south - z)
  );
}

function isWithinTile(place: i32): bool {
  return u32(place) <= u32(TILE);
}

export function isOnRim(column: i32): bool {
  return xOf(column) === west || xOf(column) === east || zOf(column) === north || zOf(column) === south;
}

/** Copies the rim's cells from one scratch field of a tile to another. */
export function copyRim(to: usize, from: usize, tile: i32): void {
  const x = xOf(tile * TILE_COLUMNS);
  const z = zOf(tile * TILE_COLUMNS);
  copyLine(to, from, west - x, 1, ROW);
  copyLine(to, from, east - x, 1, ROW);
  copyLine(to, from, north - z, ROW, 1);
  copyLine(to, from, south - z, ROW, 1);
}

function copyLine(to: usize, from: usize, place: i32, across: i32, along: i32): void {
  for (let i = 0; i <= TILE && isWithinTile(place); i++) {
    const cell = cellOf(0) + place * across + i * along;
    set(to, cell, get(from, cell));
  }
}
