// The water step in AssemblyScript, four links at a time. `SimdWater` calls it for each tile that is awake.
export { accelerate, commitVelocities } from './accelerate';
export { configure, setFriction } from './coefficients';
export { move } from './move';
export { setRim } from './rim';
export { carry } from './sand/carry';
export { setCarrying, setStrength } from './sand/transport';
export { firstFree, setLayout } from './state';
export { transfer, transferSkyLinks } from './transfer';
export { applyWeather, setSoak, soakedIn, takenByWeather } from './weather';
