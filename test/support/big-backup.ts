import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bucketOf } from '../../src/store/store.ts';
import { type Defer, tempFolder } from './scratch.ts';

interface Contents {
  readonly ratings: number;
  readonly histories: number;
  readonly servers?: number;
  /** Every player's name, which tells two backups apart. */
  readonly name?: string;
}

const idOf = (number: number) => `${1_200_000_000_000_000_000n + BigInt(number)}`;

/** Writes a backup of rated players. Each history has 100 games, against as many opponents. */
export function bigBackup(defer: Defer, contents: Contents) {
  const { ratings, histories, servers = 1, name = 'Player' } = contents;
  const line = (prefix: string, player: number, format: number, value: object) => {
    const server = idOf(player % servers);
    const key = `${prefix}:${server}:${idOf(player)}`;
    return JSON.stringify({
      bucket: bucketOf(server),
      key,
      document: { format, name, ...value },
    });
  };
  const record = (player: number) => {
    const rating = { rating: 1000 + ((player * 7919) % 1000), rd: 80.5, vol: 0.06 };
    return line('record', player, 2, {
      counts: { connect4: { wins: player % 50, losses: player % 31, ties: 1 } },
      best: {},
      duels: { connect4: { rating, ratedAt: Date.now(), streak: 1, bestStreak: 4 } },
    });
  };
  const history = (player: number) => {
    const games = Array.from({ length: 100 }, (_, game) => ({
      id: idOf(player * 100 + game),
      at: 1_790_000_000_000 + game,
      colour: 'red',
      opponent: { id: idOf((player + (game + 1) * 97 * servers) % ratings), name },
      result: 'won',
      notation: '1212121',
      rating: 1500,
      change: 8,
    }));
    return line('history', player, 2, { games });
  };
  const lines = [
    '{"fours":"export","version":1}',
    ...Array.from({ length: ratings }, (_, player) => record(player)),
    ...Array.from({ length: histories }, (_, player) => history(player)),
    `{"end":${ratings + histories}}`,
  ];
  const file = join(tempFolder(defer), 'backup.jsonl');
  writeFileSync(file, `${lines.join('\n')}\n`);
  return file;
}
