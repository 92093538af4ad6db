/** Moves the gates that have a speed or a rule. `fixtures/gate-motion.ts` decides how. */
import { fixturesOf } from '../../fixtures/fixture';
import { gate as gateSpec, GATE_WAITS } from '../../fixtures/gate';
import { gateAfter, type GateMove, type MoveGatesCommand } from '../../fixtures/gate-motion';
import { LIMITS } from '../../limits';
import { Refusal } from '../../refusal';
import { COLUMN_COST, type CommandSpec, unbounded } from '../command-spec';
import { recordWithoutAuthor } from './fixture-commands';

const WIRE_CODE = 72;
const NUMBERS_PER_MOVE = 5;

export const moveGates: CommandSpec<MoveGatesCommand> = {
  schema: null,
  right: 'moderate',
  bounds: unbounded,
  cost: () => LIMITS.gateMotion.columns * COLUMN_COST,
  apply: {
    stage({ writer, palette, fixtures }, world, { moves }) {
      const gates = fixturesOf(world.fixtures, 'gate');
      for (const move of moves) {
        if (move.index >= gates.length) throw new Refusal('There is no such gate.');
        const [id, before] = gates[move.index];
        const fixture = gateAfter(before, move);
        if (fixture.height !== before.height) gateSpec.sculpt(writer, palette, fixture, false);
        fixtures.push([id, { fixture }]);
      }
    },
    record: (world, staged) => recordWithoutAuthor(world, { ...staged, fixtures: [] }),
  },
  wire: {
    codes: [WIRE_CODE],
    pack: ({ tick, moves }) => [
      WIRE_CODE,
      tick,
      ...moves.flatMap(({ index, height, target, waitsFor, waited = 0 }) => [
        index,
        height,
        target,
        waitsFor ? GATE_WAITS.indexOf(waitsFor) : -1,
        waited,
      ]),
    ],
    unpack(_, [tick, ...numbers]) {
      const moves: GateMove[] = [];
      for (let i = 0; i < numbers.length; i += NUMBERS_PER_MOVE) {
        const [index, height, target, wait, waited] = numbers.slice(i, i + NUMBERS_PER_MOVE);
        moves.push({ index, height, target, waitsFor: GATE_WAITS[wait], waited });
      }
      return { tool: 'moveGates', tick, moves };
    },
  },
};
