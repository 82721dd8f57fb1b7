import type { Channel, ChatMessage, Person } from '../../src/playground/discord/model.ts';
import { runBot, type StoreName, setStage } from './bots.ts';
import { pageSettings } from './pages.ts';
import type { Defer } from './scratch.ts';

interface Options {
  store?: StoreName;
  prefix?: string;
  secret?: string;
  isEnabled?: boolean;
}

/** A bot whose host has taken the portal's steps for an Activity, and a game between Ada and Ben. */
export async function withActivity(
  defer: Defer,
  { store, prefix, secret, isEnabled = true }: Options = {},
) {
  const stage = await setStage(defer, store);
  const { chat } = stage;
  const { discord } = chat;
  const page = await pageSettings(prefix);
  Object.assign(discord.portal, { hasActivities: isEnabled, urlMapping: page.PUBLIC_URL });
  const env = {
    ...stage.env,
    ...page,
    DISCORD_CLIENT_SECRET: secret ?? discord.portal.clientSecret,
  };
  const bot = await runBot(defer, env);
  await bot.published;
  const board = await chat.startMatch();

  const offerTo = (person: Person, message = board) =>
    chat.press(person, chat.latest(message), 'Open board');

  async function launch(person: Person, message: ChatMessage = board) {
    return chat.click(person, await offerTo(person, message), 'Open in Discord').answered;
  }

  async function post(body: unknown, url = page.PUBLIC_URL) {
    const response = await fetch(`${url}/sign-in`, { method: 'POST', body: JSON.stringify(body) });
    return { status: response.status, ...JSON.parse(await response.text()) };
  }

  /** What the page's script does, without a browser. */
  function signIn(person: Person, channel: Channel = chat.channel, url?: string) {
    const instanceId = discord.activities.join(person, channel);
    return post({ instanceId, code: discord.activities.authorize(person) }, url);
  }

  return { chat, discord, env, bot, board, offerTo, launch, post, signIn };
}
