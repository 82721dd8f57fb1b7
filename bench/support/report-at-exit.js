// Preloaded into a command that runs to its end. Plain JavaScript, so that no loader runs there.
import { existsSync, readFileSync, writeSync } from 'node:fs';

const STATUS = '/proc/self/status';

process.on('exit', () => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  // On Linux `maxRSS` can be the parent's.
  const peakKb = existsSync(STATUS)
    ? /VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, 'utf8'))[1]
    : maxRSS;
  writeSync(2, `Used ${peakKb} kB and ${userCPUTime + systemCPUTime} us\n`);
});
