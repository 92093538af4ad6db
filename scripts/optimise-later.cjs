// The tests and checks preload this into every Node process. Node 20 optimises a function so early that a process which
// lives for a minute spends over a quarter of its CPU time on that. With this budget a function runs 15 times as long
// first. Later versions of Node have no such flag.
if (process.versions.node.startsWith('20.'))
  process.getBuiltinModule('node:v8').setFlagsFromString('--interrupt-budget=1000000');
