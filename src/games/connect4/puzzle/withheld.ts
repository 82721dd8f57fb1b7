/**
 * Practice puzzles that would give a daily away: the solution of one passes through the position
 * of the other. withheld.test.ts works the list out afresh.
 */
export const WITHHELD: ReadonlySet<number> = new Set([
  1834, 1863, 1938, 2017, 2171, 2202, 2266, 2436, 2739, 2783, 2851, 2865, 2917, 3075, 3109, 3159,
  3196, 3207, 3210, 3225, 3249, 3256, 3264, 3294, 3331, 3388, 3408, 3484, 3519, 3780, 3801, 3909,
  4003, 4067, 4092, 4172, 4254, 4268, 4295, 4427, 4453, 4536, 4606, 4649, 4690, 4691, 4751, 4969,
  5096, 5129, 5135, 5142, 5196, 5269, 5300, 5322, 5363, 5546, 5664, 5698, 5703, 5744, 5756, 5770,
  5887, 6017,
]);
