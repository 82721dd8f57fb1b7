import { parentPort } from 'node:worker_threads';
import { createTable } from '../engine/solver.ts';
import { loadSolver } from './load.ts';
import { perform, type Task } from './tasks.ts';

/** Half the usual table, which leaves the whole bot room on a 256 MB host. */
const TABLE_MEGABYTES = 32;

const solver = loadSolver({ table: createTable(TABLE_MEGABYTES) });

// An error ends the worker, and the client starts a fresh one.
parentPort?.on('message', (task: Task) => parentPort?.postMessage(perform(solver, task)));
