// Builds dist/ unless it is current. To install from a git URL, npm runs `prepare` twice in the same clone.
import { installStamp, isDone, markDone, sourceStamp } from './stamps.js';

if (isDone(sourceStamp)) markDone(installStamp);
else await import('./build.js');
