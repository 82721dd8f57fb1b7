import { z } from 'zod';
import type { ChatMessage, Person, SentInteraction } from './discord/model.ts';
import type { StandIn } from './discord/stand-in.ts';
import type { Action, ActionResult } from './protocol.ts';
import { lengthOf, letPass } from './skips.ts';
import type { Stage } from './stage.ts';

const invocation = {
  channel: z.string(),
  name: z.string(),
  options: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
};

const action: z.ZodType<Action> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('say'), channel: z.string(), text: z.string().trim().min(1) }),
  z.object({ type: z.literal('command'), ...invocation }),
  z.object({ type: z.literal('suggest'), ...invocation, focused: z.string() }),
  z.object({ type: z.literal('click'), message: z.string(), customId: z.string() }),
  z.object({ type: z.literal('dismiss'), message: z.string() }),
  z.object({ type: z.literal('delete'), message: z.string() }),
  z.object({
    type: z.literal('change-thread'),
    channel: z.string(),
    archived: z.boolean(),
    locked: z.boolean(),
  }),
  z.object({ type: z.literal('set-locale'), locale: z.string(), server: z.string().optional() }),
  z.object({ type: z.literal('autoplay'), on: z.boolean() }),
  z.object({ type: z.literal('expire-tokens') }),
  z.object({
    type: z.literal('skip'),
    skip: z.enum(['day', 'week', 'month', 'countdown']),
    channel: z.string(),
  }),
  z.object({ type: z.literal('hold-role'), role: z.string(), on: z.boolean() }),
  z.object({ type: z.literal('let-bot-manage'), server: z.string(), on: z.boolean() }),
]);

export const actionRequest = z.object({ user: z.string(), action });

/** Does what a person asked for in the page, and waits for the bot's answer if one is due. */
export async function perform(
  stage: Stage,
  request: z.infer<typeof actionRequest>,
): Promise<ActionResult> {
  try {
    const user = byId(stage.standIn.people, request.user, 'person');
    if (request.action.type === 'skip') {
      await skip(stage, user, request.action);
      return {};
    }
    const answer = await start(stage, user, request.action)?.answered;
    return answer?.type === 'failed'
      ? { error: 'This interaction failed' }
      : { choices: answer?.choices };
  } catch (error) {
    // The stand-in words its refusals for people.
    return { error: error instanceof Error ? error.message : String(error) };
  }
}

function skip(stage: Stage, user: Person, action: Action & { type: 'skip' }): Promise<void> {
  const { standIn } = stage;
  const seen = standIn.messages(byId(standIn.channels, action.channel, 'channel').id, user.id);
  return letPass(stage, lengthOf(action.skip, Date.now() + standIn.skippedMs, seen));
}

function start(
  { standIn, autoplay }: Stage,
  user: Person,
  action: Exclude<Action, { type: 'skip' }>,
): SentInteraction | undefined {
  switch (action.type) {
    case 'say': {
      const channel = byId(standIn.channels, action.channel, 'channel');
      standIn.say({ user, channel, text: action.text });
      return undefined;
    }
    case 'command':
    case 'suggest': {
      const channel = byId(standIn.channels, action.channel, 'channel');
      return standIn.command({ ...action, user, channel });
    }
    case 'click': {
      const message = visibleMessage(standIn, user, action.message);
      return standIn.click({ user, message, customId: action.customId });
    }
    case 'dismiss': {
      const message = visibleMessage(standIn, user, action.message);
      if (!message.visibleTo) throw new Error('Only a private reply can be dismissed.');
      standIn.deleteMessage(message.id);
      return undefined;
    }
    case 'delete':
      standIn.deleteMessage(visibleMessage(standIn, user, action.message).id);
      return undefined;
    case 'change-thread': {
      const { id, parentId } = byId(standIn.channels, action.channel, 'channel');
      if (!parentId) throw new Error('Only a thread can be archived or locked.');
      standIn.changeChannel(id, { archived: action.archived, locked: action.locked });
      return undefined;
    }
    case 'set-locale':
      if (action.server !== undefined) checkServer(standIn, action.server);
      standIn.setLocale(action.server ?? user.id, action.locale);
      return undefined;
    case 'autoplay':
      autoplay.turn(action.on);
      return undefined;
    case 'hold-role':
      standIn.roles.give(user.id, action.role, action.on);
      return undefined;
    case 'let-bot-manage':
      checkServer(standIn, action.server);
      standIn.roles.letBotManage(action.server, action.on);
      return undefined;
    case 'expire-tokens':
      standIn.expireTokens();
      return undefined;
  }
}

function checkServer({ channels }: StandIn, id: string): void {
  if (!channels.some(({ guildId }) => guildId === id)) throw new Error('There is no such server.');
}

function visibleMessage(standIn: StandIn, user: Person, id: string): ChatMessage {
  const message = standIn.message(id);
  if (message && (message.visibleTo ?? user.id) === user.id) return message;
  throw new Error('That message is gone.');
}

function byId<T extends { id: string }>(items: readonly T[], id: string, kind: string): T {
  const item = items.find((each) => each.id === id);
  if (!item) throw new Error(`There is no such ${kind}.`);
  return item;
}
