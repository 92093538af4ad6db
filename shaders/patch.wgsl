// Writes some slots, for an edit, a pour or a snapshot. A thread takes a record.
// Twin: packages/shared/src/water/backend.ts, where `Patch` makes the records.

struct Record { slot: i32, value: i32, shape: i32, next: i32, sand: i32 }

const KEEP_STATE = i32(-2147483648);

@group(0) @binding(0) var<storage> records: array<Record>;
@group(0) @binding(1) var<storage, read_write> shape: array<i32>;
@group(0) @binding(2) var<storage, read_write> next: array<i32>;
@group(0) @binding(3) var<storage, read_write> state: array<i32>;
@group(0) @binding(4) var<storage, read_write> sand: array<i32>;
@group(0) @binding(5) var<storage, read_write> firm: array<i32>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = id.y * ROW + id.x;
  if index >= arrayLength(&records) { return; }
  let record = records[index];
  if record.value != KEEP_STATE { state[record.slot] = record.value; }
  next[record.slot] = record.next;
  if arrayLength(&sand) == 1 {
    shape[record.slot] = record.shape;
    return;
  }
  if record.sand != KEEP_STATE { sand[record.slot] = record.sand; }
  firm[record.slot] = record.shape;
  shape[record.slot] = bedSpan(record.shape, sand[record.slot]);
}
