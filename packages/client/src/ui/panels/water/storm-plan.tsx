/** Chooses the storm of a real place: a ready shape, or a table of the player's own. */
import { useSignal } from '@preact/signals';
import { LIMITS } from '@spillway/shared/limits';
import { Refusal } from '@spillway/shared/refusal';
import { type NewStorm, type Spell, stormOfSpells } from '@spillway/shared/water/storm';
import type { JSX } from 'preact';
import { storedSignal } from '../../../storage/local-storage';
import {
  readStormTable,
  type StormTable,
  type TableUnits,
  textOfTable,
  tooLarge,
} from '../../../text/storm-table';
import { formatDuration, type Units } from '../../../text/units';
import { Choice, StopSlider } from '../../widgets/controls';
import { useFileChooser } from '../../widgets/file-chooser';

/** The relative rain in equal steps of each ready storm. */
const SHAPES = {
  steady: [1],
  peaked: [1, 1.5, 2, 3, 6, 12, 10, 5, 3, 2, 1.5, 1],
  late: [1, 1, 1, 1.5, 1.5, 2, 3, 4, 6, 10, 12, 5],
};
const MM_PER_HOUR = [0.5, 1, 2, 3, 5, 7.5, 10, 15, 20, 25, 30, 40, 50, 60, 75, 100, 150, 200];
const MINUTES = [
  5,
  10,
  15,
  20,
  30,
  45,
  60,
  90,
  ...[2, 3, 4, 6, 9, 12, 18, 24, 36, 48, 72].map((hours) => 60 * hours),
];
const TIME_UNITS = { seconds: 'seconds', minutes: 'minutes', hours: 'hours', days: 'days' };
const RAIN_UNITS = { depth: 'mm in each step', rate: 'mm/h', total: 'mm so far' };

const shape = storedSignal<keyof typeof SHAPES | 'table'>('stormShape', 'steady');
const mmPerHour = storedSignal('stormMmPerHour', 50);
const minutes = storedSignal('stormMinutes', 60);
const tableText = storedSignal('stormTable', '');
const tableUnits = storedSignal<Partial<TableUnits>>('stormTableUnits', {});

/** The chosen storm, or why there is none. */
export interface StormPlan {
  storm?: NewStorm;
  spells?: Spell[];
  table?: StormTable;
  problem?: string;
}

export function planStorm({ scale }: Units): StormPlan {
  const plan: StormPlan = {};
  try {
    if (shape.value !== 'table') plan.spells = spellsOf(SHAPES[shape.value]);
    else if (tableText.value.trim())
      plan.spells = (plan.table = readStormTable(tableText.value, tableUnits.value)).spells;
    if (plan.spells) plan.storm = stormOfSpells(scale, plan.spells);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    plan.problem = error.message;
  }
  return plan;
}

function spellsOf(weights: number[]): Spell[] {
  const mean = weights.reduce((sum, weight) => sum + weight) / weights.length;
  return weights.map((weight) => ({
    hours: minutes.value / 60 / weights.length,
    mmPerHour: (mmPerHour.value * weight) / mean,
  }));
}

export function StormPlanner({ plan }: { plan: StormPlan }): JSX.Element {
  return (
    <>
      <Choice
        label="Shape of the storm"
        value={shape.value}
        options={{ steady: 'Steady', peaked: 'Peaked', late: 'Late', table: 'Table' }}
        onChoose={(chosen) => (shape.value = chosen)}
      />
      {shape.value === 'table' ? (
        <TableField plan={plan} />
      ) : (
        <>
          <StopSlider
            label="Strength"
            help="The mean over the whole storm"
            value={mmPerHour.value}
            stops={MM_PER_HOUR}
            text={`${mmPerHour.value} mm/h`}
            onInput={(value) => (mmPerHour.value = value)}
          />
          <StopSlider
            label="Length"
            value={minutes.value}
            stops={MINUTES}
            text={formatDuration(60 * minutes.value)}
            onInput={(value) => (minutes.value = value)}
          />
        </>
      )}
    </>
  );
}

function TableField({ plan: { table, problem } }: { plan: StormPlan }): JSX.Element {
  const fileProblem = useSignal('');
  const setText = (text: string): void => {
    [tableText.value, fileProblem.value] = [text, ''];
    tableUnits.value = {};
  };
  const open = async (file?: File | null): Promise<void> => {
    if (!file) return;
    try {
      if (file.size > LIMITS.stormTableBytes) throw tooLarge();
      setText(textOfTable(new Uint8Array(await file.arrayBuffer())));
    } catch (error) {
      fileProblem.value = (error as Error).message;
    }
  };
  const chooser = useFileChooser((file) => void open(file));
  const onDrop = (event: DragEvent): void => {
    // The rest of the page would take the file for a heightmap.
    event.stopPropagation();
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    void open(event.dataTransfer.files.item(0));
  };
  const unitField = (name: keyof TableUnits, label: string, options: Record<string, string>): JSX.Element => (
    <select
      aria-label={label}
      title={label}
      value={table?.[name] ?? tableUnits.value[name] ?? ''}
      onChange={(event) => (tableUnits.value = { ...tableUnits.value, [name]: event.currentTarget.value })}
    >
      <option value="" hidden>
        {label}
      </option>
      {Object.entries(options).map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
  return (
    <div class="storm-table" onDrop={onDrop}>
      <textarea
        aria-label="Table of rain"
        rows={4}
        spellcheck={false}
        placeholder={'Paste two columns, or drop a CSV here:\nminutes, mm\n15, 4\n30, 12'}
        value={tableText.value}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button class="plain" onClick={chooser.open}>
        Open a CSV…
      </button>
      <div class="row even">
        {(table ?? problem) && !table?.hasClock && unitField('time', 'Unit of time', TIME_UNITS)}
        {(table ?? problem) && unitField('rain', 'Unit of rain', RAIN_UNITS)}
      </div>
      {chooser.input}
      {fileProblem.value && (
        <p class="denial" role="alert">
          {fileProblem.value}
        </p>
      )}
      {table?.notes.map((note) => (
        <p key={note} class="quiet">
          {note}
        </p>
      ))}
    </div>
  );
}
