import { REST } from 'discord.js';
import { type Application, fetchApplication } from '../discord/application.ts';
import { BAD_TOKEN } from '../discord/gateway.ts';
import { messageOf } from '../message-of.ts';
import { Problem } from './problem.ts';

/** Asks Discord whose token this is, without logging in. Throws a `Problem` if it cannot say. */
export async function identify(
  token: string,
  apiUrl: string | undefined,
): Promise<{ rest: REST; application: Application }> {
  const rest = new REST(apiUrl ? { api: apiUrl } : {}).setToken(token);
  const application = await fetchApplication(rest).catch((error: unknown) => {
    const reason = messageOf(error);
    const where = apiUrl ? 'DISCORD_API_URL' : "this machine's connection";
    throw new Problem(`Cannot reach Discord (${reason}). Check ${where}, then try again.`);
  });
  if (!application) throw new Problem(BAD_TOKEN);
  return { rest, application };
}
