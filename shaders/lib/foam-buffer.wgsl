// The foam of each texel. Twin: packages/client/src/engine/foam.ts.

// Neighbours read the foam that is shown, so the foam pass writes the next apart from it.
struct Foam { shown: f32, next: f32 }

@group(0) @binding(9) var<storage, read_write> foam: array<Foam>;
