// The columns along the sides that are held at a level. Twin: packages/shared/src/water/step/rim.ts.

fn isOnRim(at: vec2i) -> bool { return any(at.xxyy == world.rim); }
