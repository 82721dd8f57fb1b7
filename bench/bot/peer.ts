import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { packagePath } from '../../src/package-path.ts';
import type { Defer } from '../../test/support/scratch.ts';
import type { Contender } from './contender.ts';
import { MeasuredProcess } from './measured-process.ts';
import { Venue } from './venue.ts';

const FOLDER = packagePath('bench', 'peer');

export function installPeer(): void {
  const command = 'npm ci --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error';
  execSync(command, { cwd: FOLDER, stdio: ['ignore', 'ignore', 'inherit'] });
}

export async function startPeer(defer: Defer, servers: number): Promise<Contender> {
  const venue = await Venue.open(defer, servers);
  const process = new MeasuredProcess(defer, join(FOLDER, 'bot.js'), {
    DISCORD_TOKEN: venue.discord.token,
    DISCORD_API_URL: venue.discord.apiUrl,
  });
  const [, version] = await process.printed(/Ready: (\S+)\n/);
  return {
    name: `discord-gamecord ${version}`,
    venue,
    process,
    // It starts to listen only once it has read Discord's reply.
    deafMs: 500,
    chipsOn({ embeds }) {
      const board = embeds?.[0]?.description;
      return board?.includes('⚪') ? (board.match(/🔴|🟡/gu) ?? []).length : undefined;
    },
    columnButton: (_board, column) => `connect4_${column}`,
  };
}
