// Builds dist/ unless it is current. To install from a git URL, npm runs `prepare` twice in the same clone.
import { installStamp, isDone, markDone, sourceStamp } from './stamps.js';

if (!isDone(sourceStamp)) await import('./build.js');
else if (!isDone(installStamp)) markDone(installStamp);
