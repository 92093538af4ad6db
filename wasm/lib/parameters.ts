// Reads a tick's parameters word by word. They are in memory, so that every instance can load them.
import { WORD } from './lanes';
import { set } from './memory';

let cursor: usize;

export function beginReading(from: usize): void {
  cursor = from;
}

export function readWord(): i32 {
  cursor += WORD;
  return load<i32>(cursor - WORD);
}

export function readWords(array: usize, count: i32): void {
  for (let i = 0; i < count; i++) set(array, i, readWord());
}
