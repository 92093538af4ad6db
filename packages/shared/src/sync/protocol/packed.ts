/** Packs commands and cursors for the wire. Unpacking checks nothing, because a schema checks its result. */
import { type Command, COMMAND_SPECS, specOfCommand } from '../../edits/command';
import { packShape, unpackShape } from '../../edits/shapes/packed-shape';
import { Refusal } from '../../refusal';
import type { Cursor, PackedCommand, PackedCursor } from './protocol';

const FORMATS_BY_CODE = new Map(
  COMMAND_SPECS.flatMap(([, { wire }]) =>
    wire === 'map' ? [] : wire.codes.map((code) => [code, wire] as const),
  ),
);

export function packCommand(command: Command): PackedCommand {
  const { wire } = specOfCommand(command);
  return (wire !== 'map' && wire.pack(command)) || command;
}

export function unpackCommand(packed: PackedCommand): Command {
  if (!Array.isArray(packed)) return packed;
  const [code, ...numbers] = packed;
  const format = FORMATS_BY_CODE.get(code);
  if (!format) throw new Refusal(`Bad edit. tool: none has the code ${code}.`);
  return format.unpack(code, numbers);
}

export function packCursor(cursor: Cursor): PackedCursor {
  if (!cursor) return null;
  const [kind, ...numbers] = packShape(cursor.shape);
  return [kind, cursor.color, ...numbers];
}

export function unpackCursor(packed: PackedCursor): Cursor {
  return packed && { shape: unpackShape(packed[0], packed.slice(2)), color: packed[1] };
}
