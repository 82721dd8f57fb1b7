import { createHash } from 'node:crypto';
import type { Answer, ChatMessage, Person, SentInteraction, Suggested } from '../model.ts';
import { refusal } from '../refusals.ts';
import type { Time } from '../time.ts';

const ANSWER_WINDOW_MS = 3000;
const TOKEN_LIFE_MS = 15 * 60 * 1000;
const SWEEP_EVERY_MS = 60 * 1000;

/** What a person did. It has either a command's name or a clicked message. */
export interface Cause {
  readonly user: Person;
  readonly channelId: string;
  readonly commandName?: string;
  readonly clickedId?: string;
  /** The command is not sent yet, and wants suggestions. */
  readonly isTyping?: boolean;
}

export interface Interaction extends Cause {
  readonly id: string;
  readonly sentAt: number;
  /** The message that `@original` means. An accepted callback sets it. */
  originalId?: string;
  /** How many new messages its webhook has made. */
  followUps?: number;
}

/** Shaped like Discord's. It is derived from the id, so millions of tokens need no storage. */
function tokenOf(id: string): string {
  const filler = createHash('sha512').update(id).digest('hex');
  return Buffer.from(`interaction:${id}:${filler}`).toString('base64url');
}

/** The life of interaction tokens: three seconds to answer, then fifteen minutes to edit. */
export class Interactions {
  count = 0;
  private readonly byId: Map<string, Interaction>;
  private readonly waiting = new Map<string, (answer: Answer) => void>();
  private sweptAt = 0;

  constructor(
    private readonly time: Time,
    saved: Interaction[] = [],
  ) {
    this.byId = new Map(saved.map((interaction) => [interaction.id, { ...interaction }]));
  }

  open(cause: Cause, id = this.time.newId()): SentInteraction {
    this.count++;
    const sentAt = this.time.now();
    if (sentAt - this.sweptAt > SWEEP_EVERY_MS) this.dropExpired();
    this.byId.set(id, { ...cause, id, sentAt });

    const answered = new Promise<Answer>((resolve) => {
      const timer = setTimeout(() => settle({ type: 'failed' }), ANSWER_WINDOW_MS);
      const settle = (answer: Answer): void => {
        clearTimeout(timer);
        this.waiting.delete(id);
        resolve(answer);
      };
      this.waiting.set(id, settle);
    });
    return { id, token: tokenOf(id), sentAt, answered };
  }

  /** The interaction that a callback may still answer. */
  unanswered(id: string, token: string): Interaction {
    const interaction = this.find(token);
    if (interaction?.id !== id) throw refusal('unknownInteraction');
    if (interaction.originalId) throw refusal('alreadyAcknowledged');
    // The clock decides too, because a busy event loop runs the timer late.
    if (!this.waiting.has(id) || this.time.now() - interaction.sentAt > ANSWER_WINDOW_MS) {
      throw refusal('unknownInteraction');
    }
    return interaction;
  }

  acknowledge(interaction: Interaction, type: number, message: ChatMessage | undefined): void {
    interaction.originalId = message?.id ?? interaction.clickedId;
    const afterMs = this.time.now() - interaction.sentAt;
    this.waiting.get(interaction.id)?.({ type, afterMs, ...(message && { message }) });
  }

  /** Suggestions make no message, so the token is spent. */
  suggest({ id, sentAt }: Interaction, type: number, choices: Suggested[]): void {
    this.byId.delete(id);
    this.waiting.get(id)?.({ type, afterMs: this.time.now() - sentAt, choices });
  }

  /** The interaction behind a webhook token. */
  acknowledged(token: string): Interaction {
    const interaction = this.find(token);
    if (!interaction) throw refusal('expiredToken');
    if (!interaction.originalId) throw refusal('unknownWebhook');
    return interaction;
  }

  live(): Interaction[] {
    this.dropExpired();
    return [...this.byId.values()].map((interaction) => ({ ...interaction }));
  }

  expireAll(): void {
    this.byId.clear();
    this.failWaiting();
  }

  failWaiting(): void {
    for (const settle of this.waiting.values()) settle({ type: 'failed' });
  }

  private find(token: string): Interaction | undefined {
    const [, id = ''] = Buffer.from(token, 'base64url').toString().split(':');
    const interaction = this.byId.get(id);
    if (!interaction || token !== tokenOf(id)) return undefined;
    return this.time.now() - interaction.sentAt < TOKEN_LIFE_MS ? interaction : undefined;
  }

  private dropExpired(): void {
    this.sweptAt = this.time.now();
    for (const { id, sentAt } of this.byId.values()) {
      if (this.sweptAt - sentAt < TOKEN_LIFE_MS) break;
      this.byId.delete(id);
    }
  }
}
