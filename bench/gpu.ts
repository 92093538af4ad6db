/** `npm run bench:gpu`: runs every kernel check and then the GPU benchmarks, on whatever adapter it finds. */
import { CHECK_NAMES, runCheck } from '../tests/kernels/checks';
import { findAdapter } from './adapter';
import { benchParticles } from './gpu/particles';
import { benchWater } from './gpu/water';
import { printMachine } from './report';

const adapter = await findAdapter();
const scale = adapter.isSoftware && !process.argv.includes('--large') ? 'small' : 'large';
printMachine(adapter);
console.log(`\nKernel checks, on ${scale} worlds\n`);
for (const name of process.argv.includes('--no-checks') ? [] : CHECK_NAMES) {
  try {
    console.log(`ok    ${name} (${await runCheck(adapter.api, name, scale)})`);
  } catch (error) {
    console.log(`FAIL  ${name}: ${String(error)}`);
    process.exitCode = 1;
  }
}
await benchWater(adapter);
await benchParticles(adapter);
