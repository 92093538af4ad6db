import { type FileContent, notesOf, type ReadOptions } from '@spillway/shared/formats/files';
import type { Heightmap } from '@spillway/shared/formats/heightmap/heightmap';
import { formatCount } from '@spillway/shared/refusal';
import { AIR } from '@spillway/shared/voxels/chunk';
import type { Model } from '@spillway/shared/voxels/model';
import { Palette } from '@spillway/shared/voxels/palette';
import { ONE } from '@spillway/shared/water/units';
import type { WorldSpec } from '@spillway/shared/world/spec';
import { Command } from 'commander';
import { printable } from '../../log';
import { rectangle } from '../options';
import { withProgress } from '../progress';
import { encodingOption, fileArgument, printNotes, readInput, tileOption } from '../read-input';

const READ_AS = {
  grey: 'shades of grey',
  terrarium: 'a Terrarium tile',
  'terrain-rgb': 'a terrain-RGB tile',
  centimetres: 'a tile in centimetres',
};

/** The shortest decimal that is the same 32-bit float: 13.7, and not 13.699999809265137. */
function shortestDecimal(value: number): number {
  for (let digits = 1; ; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
}

export function describeHeightmap(map: Heightmap): string {
  const { width, height, encoding, metresPerPixel, pixelAspect } = map;
  const sides =
    metresPerPixel && [pixelAspect, 1].map((share) => Number((share * metresPerPixel).toPrecision(3)));
  return (
    `A heightmap of ${width} × ${height} pixels${sides ? `, each ${sides.join(' × ')} m` : ''}` +
    `${encoding ? `, read as ${READ_AS[encoding]}` : ''}, ` +
    `with values from ${shortestDecimal(map.min)} to ${shortestDecimal(map.max)}${map.inMetres ? ' m' : ''}.`
  );
}

export function describeSize({ size, planet, scale }: WorldSpec): string {
  if (!planet || !scale) return `${size.join(' × ')} voxels`;
  return `six faces of ${size[2] / 2} × ${size[2] / 2} columns, in ${size[1]} layers of ${formatCount(scale.metresPerLayer)} m`;
}

function countVoxels({ cells, palette }: Model): { voxels: number; colors: number } {
  const counts = new Uint32Array(256);
  for (let i = 0; i < cells.length; i++) counts[cells[i]]++;
  const entries = new Palette(palette);
  const used = [...counts.keys()].filter((voxel) => voxel !== AIR && counts[voxel] > 0);
  return {
    voxels: cells.length - counts[AIR],
    colors: new Set(used.map((voxel) => entries.rgbOf(voxel))).size,
  };
}

export function inspect(content: FileContent): { json: object; text: string } {
  switch (content.kind) {
    case 'heightmap': {
      const { width, height, min, max } = content.map;
      return {
        json: { width, height, min: shortestDecimal(min), max: shortestDecimal(max) },
        text: describeHeightmap(content.map),
      };
    }
    case 'model': {
      const { size } = content.model;
      const { voxels, colors } = countVoxels(content.model);
      const text = `A model of ${formatCount(voxels)} voxels in ${colors} ${colors === 1 ? 'colour' : 'colours'}, ${size.join(' × ')} with y up.`;
      return { json: { voxels, size, colors }, text };
    }
    case 'world': {
      const { name, size, planet } = content.world.spec;
      const text = `The ${planet ? 'planet' : 'world'} "${printable(name)}", of ${describeSize(content.world.spec)}.`;
      const sand = content.world.water.sandVolume() / ONE;
      if (sand === 0) return { json: { name, size, planet }, text };
      const amount = sand.toLocaleString('en-US', { maximumFractionDigits: sand < 100 ? 3 : 0 });
      return { json: { name, size, planet, sand }, text: `${text} It holds ${amount} voxels of sand.` };
    }
  }
}

export const inspectCommand = new Command('inspect')
  .description('tell what is in a file, as it is decoded')
  .addArgument(fileArgument())
  .addOption(encodingOption())
  .addOption(tileOption())
  .option('--crop <x,y,w,h>', 'the part of a heightmap to read, in pixels from the top left', rectangle)
  .option('--json', 'print JSON')
  .action(async (files: string[], flags: ReadOptions & { json?: boolean }) => {
    const content = await withProgress('Reading the file', () => readInput(files, flags));
    const { json, text } = inspect(content);
    if (flags.json) printNotes(content);
    console.log(flags.json ? JSON.stringify(json) : [text, ...notesOf(content).map(printable)].join('\n'));
  });
