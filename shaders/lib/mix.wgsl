// Scrambles 32 bits. WGSL has a `mix` of its own. Twin: packages/shared/src/mix.ts.
fn mix32(word: i32) -> i32 {
  var bits = u32(word);
  bits = (bits ^ (bits >> 16)) * 0x7feb352du;
  bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
  return i32(bits ^ (bits >> 16));
}
