import { REST } from 'discord.js';
import { games } from '../../src/app/games.ts';
import { Sprites } from '../../src/discord/sprites.ts';
import { type Snapshot, StandIn } from '../../src/playground/discord/stand-in.ts';

let uploaded: Promise<Snapshot> | undefined;

async function upload() {
  const discord = await StandIn.start();
  const rest = new REST({ api: discord.apiUrl }).setToken(discord.token);
  for (const game of games) await new Sprites().upload(rest, discord.bot.id, [game]);
  await discord.close();
  return discord.snapshot();
}

/** A Discord that has the sprites already, since uploading them is half of a start's work. */
export async function withSprites() {
  uploaded ??= upload();
  return { saved: await uploaded };
}
