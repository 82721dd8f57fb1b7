import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { packagePath } from '../../src/base/package-path.ts';
import type { Defer } from '../../test/support/scratch.ts';
import { MeasuredProcess } from './measured-process.ts';
import type { RunningBot } from './running-bot.ts';
import { Servers } from './servers.ts';

const FOLDER = packagePath('bench', 'peer');

export function installPeer(): void {
  const command = 'npm ci --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error';
  execSync(command, { cwd: FOLDER, stdio: ['ignore', 'ignore', 'inherit'] });
}

export async function startPeer(defer: Defer, serverCount: number): Promise<RunningBot> {
  const servers = await Servers.open(defer, serverCount);
  const process = new MeasuredProcess(defer, join(FOLDER, 'bot.js'), {
    DISCORD_TOKEN: servers.discord.token,
    DISCORD_API_URL: servers.discord.apiUrl,
  });
  const [, version] = await process.printed(/Ready: (\S+)\n/);
  return {
    name: `discord-gamecord ${version}`,
    servers,
    process,
    // It starts to listen only once it has read Discord's reply.
    buttonsReadyMs: 500,
    chipsOn({ embeds }) {
      const board = embeds?.[0]?.description;
      return board?.includes('⚪') ? (board.match(/🔴|🟡/gu) ?? []).length : undefined;
    },
    columnButton: (_board, column) => `connect4_${column}`,
  };
}
