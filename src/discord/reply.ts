import {
  InteractionResponseType as Callback,
  MessageFlags,
  RESTJSONErrorCodes,
  Routes,
} from 'discord.js';
import { z } from 'zod';
import type { Screen } from '../games/screen.ts';
import { type Clock, sleep } from '../play/clock.ts';
import type { Delivery, Reply } from '../play/interaction.ts';
import type { Api, ApiRequest, ApiResult } from './api.ts';
import { deliveryOf } from './messages.ts';
import { renderEdit, renderNew, renderPrivate } from './render.ts';

const DEFER_AFTER_MS = 1500;
const RETRY_PAUSES_MS = [100, 400];

/** What the answer is expected to be. A deferral has to commit to it before it is known. */
export type Expected = 'update' | 'post' | 'whisper';

export interface Addressee {
  readonly id: string;
  readonly token: string;
  readonly applicationId: string;
  readonly clickedId?: string;
}

/** `taken`: another process answered first. `lost`: it came too late, or never got through. */
type Acknowledgement = 'answered' | 'deferred' | 'taken' | 'lost';

const DEFERRALS = {
  update: { type: Callback.DeferredMessageUpdate },
  post: { type: Callback.DeferredChannelMessageWithSource },
  whisper: {
    type: Callback.DeferredChannelMessageWithSource,
    data: { flags: MessageFlags.Ephemeral },
  },
} as const;

const withMessageSchema = z.object({ resource: z.object({ message: z.unknown() }) });

/** Answers one interaction in time: directly if it can, else by deferring and editing later. */
export class InteractionReply implements Reply {
  private acknowledgement: Promise<Acknowledgement> | undefined;
  private readonly cancelDeferral: () => void;

  constructor(
    private readonly api: Api,
    private readonly clock: Clock,
    private readonly to: Addressee,
    private readonly expected: Expected,
  ) {
    this.cancelDeferral = clock.after(DEFER_AFTER_MS, () => void this.defer());
  }

  async update(screen: Screen): Promise<Delivery> {
    const data = renderEdit(screen);
    const { outcome, result } = await this.answer({ type: Callback.UpdateMessage, data });
    if (outcome === 'answered' && this.to.clickedId) {
      return { status: 'shown', messageId: this.to.clickedId };
    }
    if (outcome === 'deferred' && this.expected === 'update') {
      return deliveryOf(await this.api(this.onOriginal('PATCH', data)));
    }
    if (outcome === 'deferred') await this.api(this.onOriginal('DELETE'));
    // Otherwise the token belongs to some other answer, which may be private, so it is left alone.
    return outcome === 'lost' ? deliveryOf(result) : { status: 'unreachable' };
  }

  async post(screen: Screen): Promise<Delivery> {
    const body = { type: Callback.ChannelMessageWithSource, data: renderNew(screen) };
    const { outcome, result } = await this.answer(body, { with_response: 'true' });
    if (outcome === 'lost') return deliveryOf(result);
    const message = result.status === 'ok' && withMessageSchema.safeParse(result.body).data;
    if (message) return deliveryOf({ status: 'ok', body: message.resource.message });
    // An edit is the way to fill a deferral, and to learn the id of a message whose reply was lost.
    const delivery = deliveryOf(await this.persist(this.onOriginal('PATCH', renderEdit(screen))));
    const { mentions = [], isSilent } = screen;
    if (outcome === 'deferred' && delivery.status === 'shown' && mentions.length > 0 && !isSilent) {
      // An edit notifies nobody.
      const text = `${mentions.map((id) => `<@${id}>`).join(' ')}, a game is waiting for you above.`;
      await this.api(this.followUp(renderNew({ blocks: [text], mentions })));
    }
    return delivery;
  }

  async whisper(screen: Screen): Promise<void> {
    const data = renderPrivate(screen);
    const { outcome } = await this.answer({ type: Callback.ChannelMessageWithSource, data });
    if (outcome !== 'deferred') return;
    if (this.expected === 'whisper') {
      await this.persist(this.onOriginal('PATCH', renderEdit(screen)));
      return;
    }
    // A follow-up would fill a public placeholder for all to see, so that goes first.
    if (this.expected === 'post') await this.persist(this.onOriginal('DELETE'));
    await this.persist(this.followUp(data));
  }

  ignore(): void {
    this.cancelDeferral();
  }

  /** Sends the first answer, unless one has gone out already. */
  private async answer(
    body: object,
    query?: Record<string, string>,
  ): Promise<{ outcome: Acknowledgement; result: ApiResult }> {
    this.cancelDeferral();
    if (this.acknowledgement) {
      const earlier = await this.acknowledgement;
      return { outcome: earlier === 'answered' ? 'taken' : earlier, result: { status: 'failed' } };
    }
    const sent = this.callback(body, query && new URLSearchParams(query));
    this.acknowledgement = sent.then(({ outcome }) => outcome);
    const { outcome, result } = await sent;
    const isContentRefused =
      outcome === 'lost' &&
      result.status === 'refused' &&
      result.code !== RESTJSONErrorCodes.UnknownInteraction;
    // A bare acknowledgement still spares the player an error.
    return { outcome: isContentRefused ? await this.defer() : outcome, result };
  }

  private defer(): Promise<Acknowledgement> {
    this.acknowledgement = this.callback(DEFERRALS[this.expected]).then(({ outcome }) =>
      outcome === 'answered' ? 'deferred' : outcome,
    );
    return this.acknowledgement;
  }

  private async callback(
    body: object,
    query?: URLSearchParams,
  ): Promise<{ outcome: Acknowledgement; result: ApiResult }> {
    const route = Routes.interactionCallback(this.to.id, this.to.token);
    let mayHaveLanded = false;
    const result = await this.persist({ method: 'POST', route, body, query }, () => {
      mayHaveLanded = true;
    });
    if (result.status === 'ok') return { outcome: 'answered', result };
    const isDuplicate =
      result.status === 'refused' &&
      result.code === RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged;
    if (!isDuplicate) return { outcome: 'lost', result };
    const isOwnDeferral = mayHaveLanded && body === DEFERRALS[this.expected];
    return { outcome: isOwnDeferral ? 'answered' : 'taken', result };
  }

  private async persist(request: ApiRequest, onRetry?: () => void): Promise<ApiResult> {
    let result = await this.api(request);
    for (const pause of RETRY_PAUSES_MS) {
      if (result.status !== 'failed') break;
      onRetry?.();
      await sleep(this.clock, pause);
      result = await this.api(request);
    }
    return result;
  }

  private followUp(body: object): ApiRequest {
    return { method: 'POST', route: Routes.webhook(this.to.applicationId, this.to.token), body };
  }

  private onOriginal(method: ApiRequest['method'], body?: object): ApiRequest {
    return { method, route: Routes.webhookMessage(this.to.applicationId, this.to.token), body };
  }
}
