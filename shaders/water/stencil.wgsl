// Finds the flow around a link, under roofs and across seams. Twin: packages/shared/src/water/step/stencil.ts.

// A basin and its status, and a direction on its own face.
struct Facing { column: i32, basin: i32, status: i32, direction: i32 }

// The link that stands for one side of a basin, or NONE, with its V_to and velocity counted outward.
struct Outlet { link: i32, direction: i32, volume: i32, velocity: i32 }

fn mainOutlet(facing: Facing, turns: i32) -> Outlet {
  let direction = (facing.direction + turns) & 3;
  var link = NONE;
  if (facing.status & HAS_OUTLETS) != 0 {
    link = scratch[firstOutletOf(facing.basin) + direction];
  } else if facing.basin == facing.column {
    let side = sideOf(facing.column, direction);
    link = select(skyLink(side.owner, side.axis), NONE, side.column == NONE);
  }
  if link == NONE { return Outlet(NONE, direction, 0, 0); }
  return Outlet(link, direction, outward(scratch[link], direction), outward(state[link], direction));
}

// The basin at the far end of a link, facing on the same way.
fn beyond(column: i32, direction: i32, link: i32) -> Facing {
  let other = sideOf(column, direction).column;
  let basin = select(farBasin(link, direction), other, isSkyLink(link));
  return Facing(other, basin, scratch[basin], directionBeyond(column, direction));
}

fn stencilOf(link: i32, a: Facing, b: Facing) -> Stencil {
  let back = mainOutlet(a, 2);
  let ahead = mainOutlet(b, 0);
  return Stencil(
    Inflow(meanInflow(scratch[link] - back.volume), -back.velocity, 0),
    Inflow(meanInflow(-scratch[link] - ahead.volume), ahead.velocity, 0),
    inflowBeside(a, b, 1),
    inflowBeside(a, b, 3),
  );
}

fn inflowBeside(a: Facing, b: Facing, side: i32) -> Inflow {
  let ofA = mainOutlet(a, side);
  let ofB = mainOutlet(b, side);
  var inflow = Inflow(meanInflow(-ofA.volume - ofB.volume), 0, -ofA.velocity - ofB.velocity);
  if inflow.volume == 0 { return inflow; }
  let isByA = ofA.volume <= ofB.volume;
  var source = beyond(
    select(b.column, a.column, isByA),
    select(ofB.direction, ofA.direction, isByA),
    select(ofB.link, ofA.link, isByA),
  );
  // With no status, a sky basin's outlets are its sky links.
  if isSkyLink(ofA.link) && isSkyLink(ofB.link) { source.status = 0; }
  let parallel = mainOutlet(source, select(6, 4, isByA) - side).velocity;
  inflow.velocity = select(-parallel, parallel, isByA);
  return inflow;
}
