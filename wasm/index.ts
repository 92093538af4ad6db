// The water step in AssemblyScript, four links at a time. `SimdWater` calls it for each tile that is awake.
export { configure } from './link';
export { survey } from './survey';
export { findTransfers, moveWater } from './transfer';
export { applyWeather, evaporated } from './weather';
export { arrange, firstFree } from './world';
