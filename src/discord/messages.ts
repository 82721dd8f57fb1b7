import { MessageFlags, RESTJSONErrorCodes, Routes } from 'discord.js';
import { z } from 'zod';
import type { Delivery, Messages } from '../play/interaction.ts';
import type { Api, ApiResult } from './api.ts';
import { renderEdit, renderNew } from './render.ts';

const messageSchema = z.object({ id: z.string(), flags: z.number().default(0) });

export function deliveryOf(result: ApiResult): Delivery {
  if (result.status !== 'ok') {
    // An invalid body is our own fault, such as a deleted sprite, and the next paint may do better.
    const isFinal =
      result.status === 'refused' &&
      result.code !== RESTJSONErrorCodes.InvalidFormBodyOrContentType;
    return { status: isFinal ? 'unreachable' : 'failed' };
  }
  const message = messageSchema.safeParse(result.body).data;
  if (!message) return { status: 'failed' };
  const isPrivate = (message.flags & MessageFlags.Ephemeral) !== 0;
  return { status: 'shown', messageId: message.id, isPrivate };
}

export function createMessages(api: Api, applicationId: string): Messages {
  return {
    async editByToken(token, screen) {
      const route = Routes.webhookMessage(applicationId, token);
      return deliveryOf(await api({ method: 'PATCH', route, body: renderEdit(screen) }));
    },
    async edit(channelId, messageId, screen) {
      const route = Routes.channelMessage(channelId, messageId);
      return deliveryOf(await api({ method: 'PATCH', route, body: renderEdit(screen) }));
    },
    async followUp(token, screen) {
      const route = Routes.webhook(applicationId, token);
      return deliveryOf(await api({ method: 'POST', route, body: renderNew(screen) }));
    },
    async delete(channelId, messageId, token) {
      const route = token
        ? Routes.webhookMessage(applicationId, token, messageId)
        : Routes.channelMessage(channelId, messageId);
      const { status } = await api({ method: 'DELETE', route });
      return { status: status === 'failed' ? status : 'unreachable' };
    },
    async post(channelId, screen, nonce) {
      const body = { ...renderNew(screen), nonce, enforce_nonce: true };
      const route = Routes.channelMessages(channelId);
      return deliveryOf(await api({ method: 'POST', route, body }));
    },
  };
}
