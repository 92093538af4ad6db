// The water step in AssemblyScript, four links at a time. `SimdWater` calls it for each tile that is awake.
export { configure } from './link';
export { survey } from './prepare';
export { findTransfers, moveWater } from './sky-links';
export { applyWeather, evaporated } from './weather';
export { arrange, firstFree } from './state';
