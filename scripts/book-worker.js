// Plain JavaScript on the built solver, because tsx does not reach into threads on every Node.

import { parentPort, workerData } from 'node:worker_threads';
import { loadSolver } from '../dist/src/games/connect4/worker/load.js';

// So early in the game, the wins that are costly to prove are slow ones.
const GUESS = 2;

const solver = loadSolver({ book: false, table: workerData });

parentPort.on('message', (positions) => {
  parentPort.postMessage(positions.map((moves) => [moves, solver.score(moves, GUESS)]));
});
