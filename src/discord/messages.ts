import {
  RESTJSONErrorCodes as Codes,
  MessageFlags,
  Routes,
  ThreadAutoArchiveDuration,
} from 'discord.js';
import { z } from 'zod';
import { sleep, systemTime, type Time } from '../base/time.ts';
import { type Screen, withoutUploads } from '../ui/screen.ts';
import type { Api, ApiRequest, ApiResult } from './api.ts';
import type { Delivery, Messages } from './delivery.ts';
import { filesOf, renderEdit, renderNew } from './render.ts';

const messageSchema = z.object({ id: z.string(), flags: z.number().default(0) });
const channelSchema = z.object({ id: z.string() });
const lockedSchema = z.object({ thread_metadata: z.object({ locked: z.literal(true) }) });

/** Any other refusal closes only the route that was tried. */
const REFUSALS: Readonly<Record<number | string, Exclude<Delivery['status'], 'shown'>>> = {
  [Codes.UnknownMessage]: 'gone',
  [Codes.UnknownChannel]: 'gone',
  [Codes.ThreadLocked]: 'gone',
  [Codes.UnknownInteraction]: 'unanswered',
  [Codes.UnknownWebhook]: 'unanswered',
  // Our own fault, such as a deleted sprite, and the next paint may do better.
  [Codes.InvalidFormBodyOrContentType]: 'failed',
};

/** Refusals that a message would meet without its pictures too. */
const NOT_ABOUT_UPLOADS: readonly (number | string)[] = [
  Codes.UnknownMessage,
  Codes.UnknownChannel,
  Codes.UnknownWebhook,
  Codes.InvalidWebhookToken,
  Codes.MissingAccess,
  Codes.InvalidActionOnArchivedThread,
  Codes.ThreadLocked,
];

/** Few and short, because a tournament's players wait for the thread. */
const THREAD_PAUSES_MS = [500, 2000, 6000];

export function deliveryOf(result: ApiResult): Delivery {
  if (result.status === 'failed') return result;
  if (result.status === 'refused') return { status: REFUSALS[result.code] ?? 'unreachable' };
  const message = messageSchema.safeParse(result.body).data;
  if (!message) return { status: 'failed' };
  const isPrivate = (message.flags & MessageFlags.Ephemeral) !== 0;
  return { status: 'shown', messageId: message.id, isPrivate };
}

export function createMessages(api: Api, applicationId: string, time: Time = systemTime): Messages {
  /** Where Discord refuses the upload, the rest of the screen still goes. */
  async function show(
    method: 'POST' | 'PATCH',
    route: ApiRequest['route'],
    screen: Screen,
    more = {},
  ): Promise<ApiResult> {
    const body = { ...(method === 'POST' ? renderNew(screen) : renderEdit(screen)), ...more };
    const files = filesOf(screen);
    const result = await api({ method, route, body, files });
    // A process that died while moving a board down may have made the message rich, which is for good.
    const mayBeRich =
      method === 'PATCH' &&
      !!body.content &&
      result.status === 'refused' &&
      result.code === Codes.InvalidFormBodyOrContentType;
    if (mayBeRich) return show(method, route, { ...screen, layout: 'rich' }, more);
    const mayBeUpload =
      files.length > 0 && result.status === 'refused' && !NOT_ABOUT_UPLOADS.includes(result.code);
    return mayBeUpload ? show(method, route, withoutUploads(screen), more) : result;
  }

  return {
    async editByToken(token, screen, followUpId) {
      const route = Routes.webhookMessage(applicationId, token, followUpId);
      return deliveryOf(await show('PATCH', route, screen));
    },
    async edit(channelId, messageId, screen) {
      const route = Routes.channelMessage(channelId, messageId);
      const result = await show('PATCH', route, screen);
      if (result.status !== 'refused' || result.code !== Codes.InvalidActionOnArchivedThread) {
        return deliveryOf(result);
      }
      // A click opens an archived thread again, unless it is also locked.
      const thread = await api({ method: 'GET', route: Routes.channel(channelId) });
      if (thread.status !== 'ok') return deliveryOf(thread);
      return { status: lockedSchema.safeParse(thread.body).success ? 'gone' : 'unreachable' };
    },
    async openDm(userId) {
      const body = { recipient_id: userId };
      const result = await api({ method: 'POST', route: Routes.userChannels(), body });
      if (result.status !== 'ok') return result.status;
      const channel = channelSchema.safeParse(result.body).data;
      return channel ? { channelId: channel.id } : 'failed';
    },
    async hasAccess(channelId) {
      const { status } = await api({ method: 'GET', route: Routes.channel(channelId) });
      return status === 'failed' ? undefined : status === 'ok';
    },
    async followUp(token, screen) {
      const route = Routes.webhook(applicationId, token);
      return deliveryOf(await show('POST', route, screen));
    },
    async delete(channelId, messageId, token) {
      const route = token
        ? Routes.webhookMessage(applicationId, token, messageId)
        : Routes.channelMessage(channelId, messageId);
      const result = await api({ method: 'DELETE', route });
      return result.status === 'ok' ? { status: 'gone' } : deliveryOf(result);
    },
    async post(channelId, screen, nonce) {
      const route = Routes.channelMessages(channelId);
      return deliveryOf(await show('POST', route, screen, { nonce, enforce_nonce: true }));
    },
    async makeThread(channelId, messageId, name, isSlow) {
      const route = Routes.threads(channelId, messageId);
      // Only a post keeps a thread listed, and a daily game can go days with edits alone.
      const { OneDay, OneWeek } = ThreadAutoArchiveDuration;
      const body = { name, auto_archive_duration: isSlow ? OneWeek : OneDay };
      let result = await api({ method: 'POST', route, body });
      for (const pause of THREAD_PAUSES_MS) {
        if (result.status !== 'failed') break;
        await sleep(time, pause);
        result = await api({ method: 'POST', route, body });
      }
      // A message has one thread at most, under its own id, so asking twice is harmless.
      const isMade =
        result.status === 'refused'
          ? result.code === Codes.ThreadAlreadyCreatedForMessage
          : result.status === 'ok';
      return isMade ? messageId : undefined;
    },
  };
}
