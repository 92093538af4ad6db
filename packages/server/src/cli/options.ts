import { InvalidArgumentError, Option } from 'commander';
import { DEFAULTS } from '../server';

export function wholeNumber(low: number, high: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= low && Number(text) <= high) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${low} to ${high}.`);
  };
}

export function notEmpty(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It must not be empty.');
  return text;
}

export function dataOption(): Option {
  return new Option('--data <dir>', 'the folder that worlds are kept in')
    .default(DEFAULTS.data)
    .argParser(notEmpty);
}
