import { randomInt } from 'node:crypto';
import type { Roll } from '../../play/game.ts';

export const fairRoll: Roll = (sides) => randomInt(1, sides + 1);
