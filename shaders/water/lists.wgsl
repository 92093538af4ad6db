// Which columns need more than `step-open.wgsl`. `list.wgsl` writes `lists` after an edit, and the step reads it.
//
// A sky basin is joined if it has a roofed link or lies on a seam. A column is listed if it has a roofed basin, or if
// one of its sky links has a joined end. `lists` holds:
//
//     1,024 words for each tile    its listed columns, in no fixed order
//     a word for each tile         their number
//     a word for each tile         1 if it has a joined basin

fn listSlot(tile: i32, index: i32) -> i32 { return tile * TILE_COLUMNS + index; }
fn countSlot(tile: i32) -> i32 { return world.firstLink + tile; }
fn firstJoinedSlot() -> i32 { return world.firstLink + tileOf(world.firstLink); }

// A pass over the lists runs a workgroup for each tile. This is how many columns it has to visit there.
fn columnsDueIn(tile: i32) -> i32 {
  if tile == NONE || lists[countSlot(tile)] == 0 || !isAwake(tile) { return 0; }
  return lists[countSlot(tile)];
}

// Whether a tile, or any of the eight around it, has a joined basin. Only then does a later pass read its sky links.
fn isNearJoined(tile: i32) -> bool {
  if world.hasIrregularTiles == 0 { return false; }
  return (lists[firstJoinedSlot() + tile] | anyJoined(tilesBeside(tile)) | anyJoined(tilesAtCorners(tile))) != 0;
}

fn anyJoined(tiles: vec4i) -> i32 {
  let slots = tiles + firstJoinedSlot();
  return lists[slots.x] | lists[slots.y] | lists[slots.z] | lists[slots.w];
}
