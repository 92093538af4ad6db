// The word that holds a basin's sand, and the span of its bed. Twin: packages/shared/src/sand/layer.ts.

fn sandDepthOf(word: i32) -> i32 { return word & ((1 << BINDING_SHIFT) - 1); }
fn bindingOf(word: i32) -> i32 { return word >> BINDING_SHIFT; }

fn bedSpan(firm: i32, word: i32) -> i32 {
  if word == 0 { return firm; }
  let depth = sandDepthOf(word);
  let ceiling = firm & 0xff;
  let floor = min((i32(u32(firm) >> 7) & ~15) + depth + 8, select(ceiling, SKY, ceiling == 0) << 16);
  let kind = select(select(SAND_KIND, GRASS_KIND, bindingOf(word) == GRASS), (firm >> 8) & 7, depth <= COVER_DEPTH);
  return ((floor >> 4) << 11) | (kind << 8) | ceiling;
}
