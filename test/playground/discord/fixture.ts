import { once } from 'node:events';
import {
  Client,
  type ClientOptions,
  DiscordAPIError,
  type RawFile,
  REST,
  Routes,
} from 'discord.js';
import { onTestFinished } from 'vitest';
import type {
  Channel,
  ChatMessage,
  Person,
  SentInteraction,
} from '../../../src/playground/discord/model.ts';
import { StandIn, type StandInOptions } from '../../../src/playground/discord/stand-in.ts';

export const EPHEMERAL = 64;
export const V2 = 32768;

export const PLAY = {
  name: 'play',
  description: 'Start a game',
  options: [
    { type: 6, name: 'opponent', description: 'Who', required: false },
    { type: 3, name: 'first', description: 'Who starts', choices: [{ name: 'Me', value: 'me' }] },
  ],
};

export const button = (customId: string, extra: object = {}) => ({
  type: 2,
  style: 1,
  label: 'Go',
  custom_id: customId,
  ...extra,
});
export const row = (...components: object[]) => ({ type: 1, components });
export const text = (content: string) => ({ type: 10, content });
export const many = <T>(length: number, make: (index: number) => T) =>
  Array.from({ length }, (_, index) => make(index));

/** A stand-in with /play registered, and discord.js's REST client pointed at it. */
export async function setUp(options: StandInOptions = {}) {
  const discord = await StandIn.start(options);
  onTestFinished(() => discord.close());
  const rest = new REST({ api: discord.apiUrl, retries: 0 }).setToken(discord.token);
  if (!options.saved) await rest.put(Routes.applicationCommands(discord.bot.id), { body: [PLAY] });
  const [ada, ben] = discord.people as [Person, Person];
  const [games, general, thread] = discord.channels as [Channel, Channel, Channel];

  const stored = (payload: unknown) =>
    discord.message((payload as { id: string }).id) as ChatMessage;
  return {
    discord,
    rest,
    ada,
    ben,
    games,
    general,
    thread,
    play: (channel = games) => discord.command({ user: ada, channel, name: 'play' }),
    callback: ({ id, token }: SentInteraction, type: number, data?: object) =>
      rest.post(Routes.interactionCallback(id, token), { body: { type, data }, auth: false }),
    editReply: ({ token }: SentInteraction, body: object, messageId = '@original') =>
      rest
        .patch(Routes.webhookMessage(discord.bot.id, token, messageId), { body, auth: false })
        .then(stored),
    followUp: ({ token }: SentInteraction, body: object) =>
      rest.post(Routes.webhook(discord.bot.id, token), { body, auth: false }).then(stored),
    post: (body: object, channel = games, files?: RawFile[]) =>
      rest.post(Routes.channelMessages(channel.id), { body, files }).then(stored),
    edit: ({ channelId, id }: ChatMessage, body: object, files?: RawFile[]) =>
      rest.patch(Routes.channelMessage(channelId, id), { body, files }).then(stored),
  };
}

export async function logIn(
  discord: StandIn,
  options: Partial<ClientOptions> = {},
  token = discord.token,
) {
  const client = new Client({ intents: [], ...options, rest: { api: discord.apiUrl } });
  onTestFinished(() => client.destroy());
  await Promise.all([once(client, 'clientReady'), client.login(token)]);
  return client;
}

/** A request's refusal as "status code", followed by the first field at fault if there is one. */
export async function outcome(request: Promise<unknown>): Promise<string> {
  try {
    await request;
    return 'accepted';
  } catch (error) {
    if (!(error instanceof DiscordAPIError)) throw error;
    const field = /\n(.*?)\[[A-Z_2]+\]:/.exec(error.message)?.[1];
    return [error.status, error.code, field].filter((part) => part !== undefined).join(' ');
  }
}
