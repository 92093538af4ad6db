import { InvalidArgumentError, Option } from 'commander';
import { DEFAULTS } from '../server-options';

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

const DECIMAL = /^-?\d+(\.\d+)?$/;

export function anyNumber(text: string): number {
  if (DECIMAL.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a number, such as 0 or -12.5.');
}

export function metresIn(min: number, max: number): (text: string) => number {
  return (text) => {
    if (DECIMAL.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a number of metres from ${min} to ${max}.`);
  };
}

/** A number in any form that a script may print, such as `.5` or `1e-3`. */
export function numberOf(what: string, min: number, max: number): (text: string) => number {
  return (text) => {
    if (text.trim() !== '' && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a number from ${min} to ${max}, in ${what}.`);
  };
}

/** PowerShell reads an unquoted `1,2,3` as a list, and passes it on as `1 2 3`. */
export const SEPARATOR = /[, ]/;

/** Checks only the form of a size. The generator checks the limit of each side. */
export function threeSides(text: string): number[] {
  if (/^\d+([, ]\d+){2}$/.test(text)) return text.split(SEPARATOR).map(Number);
  throw new InvalidArgumentError('It must be a width, a height and a depth, such as 128,64,128.');
}

export function rectangle(text: string): number[] {
  if (/^\d+[, ]\d+([, ][1-9]\d*){2}$/.test(text)) return text.split(SEPARATOR).map(Number);
  throw new InvalidArgumentError('It must be a left, a top, a width and a height, such as 100,50,400,300.');
}

export function notEmpty(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It must not be empty.');
  return text;
}

export function dataOption(): Option {
  // As for `serve`, an empty variable counts as unset.
  return new Option('--data <dir>', 'the folder that worlds are kept in (env: SPILLWAY_DATA)')
    .default(process.env.SPILLWAY_DATA || DEFAULTS.data)
    .argParser(notEmpty);
}

/** The store checks the URL, because an error from Commander would print it with its password. */
export function databaseOption(): Option {
  return new Option('--database <url>', 'keep worlds in PostgreSQL, and not in the data folder').env(
    'SPILLWAY_DATABASE',
  );
}
