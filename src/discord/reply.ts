import {
  InteractionResponseType as Callback,
  MessageFlags,
  RESTJSONErrorCodes,
  type RouteLike,
  Routes,
} from 'discord.js';
import { z } from 'zod';
import type { AnswerKind } from '../base/meter.ts';
import { sleep, type Time } from '../base/time.ts';
import { mentionRole, small } from '../ui/markdown.ts';
import { isDownload, type Screen, withoutUploads } from '../ui/screen.ts';
import type { Translator } from '../ui/text.ts';
import type { Api, ApiRequest, ApiResult } from './api.ts';
import type { Delivery, Reply } from './delivery.ts';
import type { Interaction } from './interaction.ts';
import { deliveryOf } from './messages.ts';
import { filesOf, type MessageBody, renderEdit, renderNew, renderPrivate } from './render.ts';

const DEFER_AFTER_MS = 1500;
const RETRY_PAUSES_MS = [100, 400];

/** What the answer is expected to be. A deferral has to commit to it before it is known. */
export type Expected = 'update' | 'post' | 'whisper';

export interface Addressee {
  readonly id: string;
  readonly token: string;
  readonly applicationId: string;
  readonly clicked?: Interaction['clicked'];
  readonly mayLaunch?: boolean;
  readonly ui: Translator;
  readonly publicUi: Translator;
}

type Render = (screen: Screen) => MessageBody;

interface Acknowledgement {
  /** `taken`: an earlier answer stands, perhaps another process's. `lost`: none got through. */
  readonly outcome: 'answered' | 'deferred' | 'taken' | 'lost';
  readonly result: ApiResult;
}

const DEFERRALS = {
  update: { type: Callback.DeferredMessageUpdate },
  post: { type: Callback.DeferredChannelMessageWithSource },
  whisper: {
    type: Callback.DeferredChannelMessageWithSource,
    data: { flags: MessageFlags.Ephemeral },
  },
} as const;

const REFUSED = {
  picture: ['trouble.mayNotUpload', 'trouble.uploadRefused'],
  file: ['trouble.mayNotSendFile', 'trouble.fileRefused'],
} as const;

const WITH_RESPONSE = new URLSearchParams({ with_response: 'true' });
const originalSchema = z.object({ id: z.string(), flags: z.number() });
const responseSchema = z.object({ resource: z.object({ message: z.unknown() }) });

/** Answers one interaction in time: directly if it can, else by deferring and editing later. */
export class InteractionReply implements Reply {
  /** How it was answered, for whoever counts. */
  outcome: AnswerKind = 'duplicate';
  answeredAt: number | undefined;
  private acknowledgement: Promise<Acknowledgement> | undefined;
  /** A request was sent again, so an answer that Discord has already may well be our own. */
  private hasRepeated = false;
  private readonly cancelDeferral: () => void;

  constructor(
    private readonly api: Api,
    private readonly time: Time,
    private readonly to: Addressee,
    private readonly expected: Expected,
  ) {
    this.cancelDeferral = time.after(DEFER_AFTER_MS, () => {
      this.acknowledgement = this.defer();
    });
  }

  get mayLaunch(): boolean {
    return this.to.mayLaunch === true;
  }

  async update(screen: Screen): Promise<Delivery> {
    this.outcome = 'shown';
    const body = { type: Callback.UpdateMessage, data: renderEdit(screen) };
    const { outcome, result } = await this.answer(screen, { body });
    if (outcome === 'lost') return deliveryOf(result);
    const { clicked, ui } = this.to;
    if (outcome === 'answered' && clicked) return { status: 'shown', messageId: clicked.id };
    // A public message keeps the language that it began in, which is not known here.
    if (outcome === 'deferred' && this.expected === 'update')
      return this.editOriginal(screen, clicked?.isPrivate ? ui : undefined);
    if (outcome === 'deferred') await this.deletePlaceholder();
    // The token belongs to some other answer, which may be private, so that is left alone.
    return { status: 'unreachable' };
  }

  async post(screen: Screen, isFirst = false): Promise<Delivery> {
    this.outcome = 'shown';
    const body = { type: Callback.ChannelMessageWithSource, data: renderNew(screen) };
    const { outcome, result } = await this.answer(screen, { body, query: WITH_RESPONSE });
    if (result.status === 'failed') return result;
    // A command that is heard twice may have been answered with some other game.
    if (isFirst && outcome === 'taken' && !this.hasRepeated && (await this.originalIs('public'))) {
      return { status: 'unanswered' };
    }
    // Another process took the click for half a double tap. An edit would cover the clicked message.
    const { clicked } = this.to;
    if (clicked && outcome === 'taken' && (await this.readOriginal())?.id === clicked.id)
      return { status: 'gone' };
    const response = result.status === 'ok' && responseSchema.safeParse(result.body).data;
    if (response) return deliveryOf({ status: 'ok', body: response.resource.message });

    // An edit fills a deferral. It also tells whether any answer got through, and its message's id.
    const delivery = await this.editOriginal(screen, this.to.publicUi);
    const { mentions = [], roleMentions = [], isSilent } = screen;
    const players = [...mentions.map((id) => `<@${id}>`), ...roleMentions.map(mentionRole)].join(
      ' ',
    );
    if (outcome === 'deferred' && delivery.status === 'shown' && players && !isSilent) {
      // An edit notifies nobody.
      const text = this.to.publicUi.t('game.waitingAbove', { players });
      await this.followUp({ blocks: [text], mentions, roleMentions }, renderNew);
    }
    return delivery.status === 'shown' ? { ...delivery, isFilledIn: true } : delivery;
  }

  async whisper(screen: Screen): Promise<void> {
    this.outcome = 'private';
    const body = { type: Callback.ChannelMessageWithSource, data: renderPrivate(screen) };
    const { outcome } = await this.answer(screen, { body });
    if (outcome !== 'deferred') return;
    if (this.expected === 'whisper') {
      await this.editOriginal(screen, this.to.ui);
      return;
    }
    // A follow-up would fill a public placeholder for all to see, so that goes first.
    if (this.expected === 'post') await this.deletePlaceholder();
    await this.followUp(screen, renderPrivate, this.to.ui);
  }

  async launch(): Promise<boolean> {
    this.cancelDeferral();
    // It cannot follow a deferral.
    if (this.acknowledgement) return false;
    const result = await this.callback({ body: { type: Callback.LaunchActivity } });
    if (result.status !== 'ok' && !isDuplicate(result)) return false;
    this.outcome = 'private';
    this.acknowledgement = Promise.resolve({ outcome: 'answered', result });
    return true;
  }

  async acknowledge(): Promise<void> {
    this.cancelDeferral();
    this.acknowledgement ??= this.defer(DEFERRALS.update);
    await this.acknowledgement;
  }

  add(screen: Screen): Promise<void> {
    return this.followUp(screen, renderPrivate, this.to.ui);
  }

  ignore(): void {
    this.cancelDeferral();
  }

  /** Sends the first answer, unless one has gone out already. */
  private async answer(screen: Screen, content: Partial<ApiRequest>): Promise<Acknowledgement> {
    this.cancelDeferral();
    // An upload could outlast the 3 seconds.
    if (filesOf(screen).length > 0) this.acknowledgement ??= this.defer();
    if (this.acknowledgement) {
      const { outcome, result } = await this.acknowledgement;
      return { outcome: outcome === 'answered' ? 'taken' : outcome, result };
    }
    this.acknowledgement = this.callback(content).then((result) => {
      if (result.status === 'ok') return { outcome: 'answered', result };
      if (isDuplicate(result)) return { outcome: 'taken', result };
      const isTooLate =
        result.status === 'failed' || result.code === RESTJSONErrorCodes.UnknownInteraction;
      // If only the content was refused, a bare acknowledgement still spares the player an error.
      return isTooLate ? { outcome: 'lost', result } : this.defer();
    });
    return this.acknowledgement;
  }

  private async defer(body: object = DEFERRALS[this.expected]): Promise<Acknowledgement> {
    const result = await this.callback({ body });
    if (isDuplicate(result)) return { outcome: this.hasRepeated ? 'deferred' : 'taken', result };
    return { outcome: result.status === 'ok' ? 'deferred' : 'lost', result };
  }

  private async callback(content: Partial<ApiRequest>): Promise<ApiResult> {
    const route = Routes.interactionCallback(this.to.id, this.to.token);
    const result = await this.persist({ ...content, method: 'POST', route });
    if (result.status === 'ok' || isDuplicate(result)) this.answeredAt = this.time.now();
    return result;
  }

  private get original(): RouteLike {
    return Routes.webhookMessage(this.to.applicationId, this.to.token);
  }

  private async editOriginal(screen: Screen, ui: Translator | undefined): Promise<Delivery> {
    const request = { method: 'PATCH', route: this.original } as const;
    return deliveryOf(await this.send(request, screen, renderEdit, ui));
  }

  /** Looks first: another process may have answered, and then this would delete its board. */
  private async deletePlaceholder(): Promise<void> {
    if (await this.originalIs('placeholder'))
      await this.persist({ method: 'DELETE', route: this.original });
  }

  private async readOriginal(): Promise<z.infer<typeof originalSchema> | undefined> {
    const result = await this.persist({ method: 'GET', route: this.original });
    return result.status === 'ok' ? originalSchema.safeParse(result.body).data : undefined;
  }

  private async originalIs(what: 'placeholder' | 'public'): Promise<boolean> {
    const { flags } = (await this.readOriginal()) ?? {};
    if (flags === undefined) return false;
    return flags & MessageFlags.Loading
      ? what === 'placeholder'
      : what === 'public' && !(flags & MessageFlags.Ephemeral);
  }

  private async followUp(screen: Screen, render: Render, ui?: Translator): Promise<void> {
    const route = Routes.webhook(this.to.applicationId, this.to.token);
    await this.send({ method: 'POST', route }, screen, render, ui);
  }

  /** Where Discord refuses the upload, the rest of the screen still goes, and `ui` says why. */
  private async send(
    request: ApiRequest,
    screen: Screen,
    render: Render,
    ui?: Translator,
  ): Promise<ApiResult> {
    const files = filesOf(screen);
    const result = await this.persist({ ...request, body: render(screen), files });
    if (result.status !== 'refused' || files.length === 0) return result;
    const mayNot = result.code === RESTJSONErrorCodes.MissingPermissions;
    const [ifMayNot, otherwise] = REFUSED[screen.blocks.some(isDownload) ? 'file' : 'picture'];
    const why = ui && small(ui.t(mayNot ? ifMayNot : otherwise));
    return this.send(request, withoutUploads(screen, why), render);
  }

  private async persist(request: ApiRequest): Promise<ApiResult> {
    let result = await this.api(request);
    for (const pause of RETRY_PAUSES_MS) {
      if (result.status !== 'failed') break;
      this.hasRepeated = true;
      await sleep(this.time, pause);
      result = await this.api(request);
    }
    return result;
  }
}

function isDuplicate(result: ApiResult): boolean {
  return (
    result.status === 'refused' &&
    result.code === RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged
  );
}
