// The water step in AssemblyScript, four links at a time. `SimdWater` calls it for each tile that is awake.
export { configure } from './link';
export { prepare } from './prepare';
export { moveRoofedWater, transferRoofedLinks } from './roofed-links';
export { moveSkyWater, transferSkyLinks } from './sky-links';
export { firstFree, setLayout } from './state';
export { applyWeather, evaporated } from './weather';
