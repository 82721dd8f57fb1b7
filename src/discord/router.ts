import {
  type APIChatInputApplicationCommandInteraction,
  type APIInteraction,
  type APIMessageComponentInteraction,
  ApplicationCommandType,
  InteractionType,
} from 'discord.js';
import type { Meter } from '../base/meter.ts';
import { retryWhileStoreFails } from '../play/retry.ts';
import { UnreadableDocument } from '../store/document.ts';
import { StoreError } from '../store/store.ts';
import { TooManyConflicts } from '../store/transaction.ts';
import {
  opensPage,
  PRIVATE,
  parseButtonId,
  parseCommandButtonId,
  postsNewMessage,
  REMOTE,
} from '../ui/button-id.ts';
import { type MessageKey, text, type Ui } from '../ui/text.ts';
import { mayLaunchAt } from './activity.ts';
import { refusalScreen } from './boards/links.ts';
import { ClickTimes } from './click-times.ts';
import type { Command, Option, Services } from './command.ts';
import { DoubleTaps } from './double-taps.ts';
import { type Interaction, Refusal } from './interaction.ts';
import { interactionOf, optionsOf, type Payload } from './payload.ts';
import { type Expected, InteractionReply } from './reply.ts';
import { type ServerSettings, settingsFor } from './server-settings.ts';
import { answerTyping } from './suggestions.ts';

interface Route {
  readonly expected: Expected;
  /** `needed` to post a public message or start a game. A private answer can do without. */
  readonly settings?: 'needed' | 'wanted';
  /** Clicks in one line are answered in order, so that the last answer shows what is stored. */
  readonly line?: string;
  run(interaction: Interaction): Promise<unknown>;
}

interface RouterParts extends Services {
  readonly meter: Meter;
  readonly uiFor: (locale?: string, boardLocale?: string) => Ui;
}

/** Takes each interaction to its command or game, and sees that it is answered whatever happens. */
export class Router<Needs> {
  private readonly inHand = new Set<Promise<void>>();
  private readonly doubleTaps = new DoubleTaps();
  private readonly clickTimes = new ClickTimes();

  constructor(
    private readonly commands: readonly Command<Record<string, Option>, Needs>[],
    private readonly parts: RouterParts & Needs,
  ) {}

  hear(payload: APIInteraction): void {
    if (isCommand(payload)) {
      this.keepInHand(this.answer(payload, this.commandRoute(payload)));
    } else if (payload.type === InteractionType.MessageComponent) {
      this.keepInHand(this.answer(payload, this.buttonRoute(payload)));
    } else if (payload.type === InteractionType.ApplicationCommandAutocomplete) {
      const { options } = this.commands.find(({ name }) => name === payload.data.name) ?? {};
      this.keepInHand(answerTyping(payload, options, this.parts.uiFor(payload.locale), this.parts));
    }
  }

  private keepInHand(answer: Promise<void>): void {
    const work = answer
      .catch((error: unknown) => this.parts.log.error(error))
      .finally(() => this.inHand.delete(work));
    this.inHand.add(work);
  }

  /** Resolves when all that has been heard is answered. */
  async drain(): Promise<void> {
    await Promise.all(this.inHand);
  }

  private commandRoute(payload: APIChatInputApplicationCommandInteraction): Route {
    const command = this.commands.find(({ name }) => name === payload.data.name);
    if (!command) return refusing('trouble.unknownCommand');
    const options = optionsOf(payload, command.options);
    return {
      expected: command.isPrivate || command.isPrivateWith?.(options) ? 'whisper' : 'post',
      settings: command.isPrivate ? 'wanted' : 'needed',
      run: (interaction) => command.run(interaction, options, this.parts),
    };
  }

  private buttonRoute(payload: APIMessageComponentInteraction): Route {
    if (this.doubleTaps.isRepeat(payload))
      return { expected: 'update', run: ({ reply }) => reply.acknowledge() };
    const { data, message } = payload;
    const { command, words = [] } = parseCommandButtonId(data.custom_id) ?? {};
    const owner = this.commands.find(({ name }) => name === command);
    if (owner?.onClick) {
      const expected = owner.expects?.(words) ?? 'update';
      return {
        expected,
        settings: 'needed',
        line: expected === 'update' ? `message:${message.id}` : undefined,
        run: async (interaction) => owner.onClick?.(interaction, words, this.parts),
      };
    }
    const button = parseButtonId(data.custom_id);
    if (!button) return refusing('trouble.unknownButton');
    if (button.words[0] === REMOTE) {
      // The clicked message is not this game's to change.
      const remote = { ...button, words: button.words.slice(1) };
      return {
        expected: 'whisper',
        run: (interaction) => this.parts.play.click({ ...interaction, clicked: undefined }, remote),
      };
    }
    const isPrivate = opensPage(button) || button.words.at(-1) === PRIVATE;
    return {
      expected: isPrivate ? 'whisper' : postsNewMessage(button) ? 'post' : 'update',
      settings: postsNewMessage(button) ? 'needed' : undefined,
      run: (interaction) => this.parts.play.click(interaction, button),
    };
  }

  private async answer(payload: Payload, route: Route): Promise<void> {
    const { api, time, log, meter, uiFor } = this.parts;
    const heard = interactionOf(payload);
    const { id, token, clicked } = heard;
    const publicUi = uiFor(payload.guild_locale ?? payload.locale);
    const ui = uiFor(payload.locale, publicUi.language);
    const [applicationId, mayLaunch] = [payload.application_id, mayLaunchAt(payload)];
    const to = { id, token, applicationId, clicked, mayLaunch, ui, publicUi };
    // Made before the settings are read, so that a slow store cannot delay the deferral.
    const reply = new InteractionReply(api, time, to, route.expected);
    const arrivedAt = time.now();
    const madeAt = this.clickTimes.madeAt(id, arrivedAt);
    let interaction = { ...heard, reply, ui, publicUi, arrivedAt, madeAt, settings: {} };
    const ticket = route.line === undefined ? undefined : this.parts.queue.ticket(heard.by.id);
    let hasFailed = false;
    try {
      if (ticket && !(await ticket.join(route.line ?? ''))) throw new Refusal('trouble.busy');
      if (route.settings) {
        const settings = await this.readSettings(interaction, route.settings);
        if (settings.language) to.publicUi = uiFor(settings.language);
        to.ui = uiFor(payload.locale, to.publicUi.language);
        interaction = { ...interaction, settings, ui: to.ui, publicUi: to.publicUi };
      }
      await route.run(interaction);
    } catch (error) {
      hasFailed = !(error instanceof Refusal);
      if (hasFailed) log.error(error);
      if (error instanceof StoreError) meter.storeFailed();
      await reply.whisper(
        refusalScreen(
          error instanceof Refusal ? error.text : text(troubleOf(error)),
          undefined,
          interaction,
        ),
      );
    }
    ticket?.leave();
    const { answeredAt, outcome } = reply;
    if (answeredAt !== undefined) meter.answered(answeredAt - arrivedAt);
    const isUnanswered = answeredAt === undefined && outcome !== 'duplicate';
    meter.acted(hasFailed ? 'error' : isUnanswered ? 'unanswered' : outcome);
  }

  private readSettings(interaction: Interaction, need: Route['settings']): Promise<ServerSettings> {
    const { store } = this.parts;
    const read = (): Promise<ServerSettings> =>
      settingsFor(store, interaction.place.guildId, interaction.serverLocale);
    return need === 'needed'
      ? retryWhileStoreFails(this.parts, interaction.arrivedAt, read)
      : read().catch(() => ({}));
  }
}

function isCommand(payload: APIInteraction): payload is APIChatInputApplicationCommandInteraction {
  return (
    payload.type === InteractionType.ApplicationCommand &&
    payload.data.type === ApplicationCommandType.ChatInput
  );
}

function refusing(key: MessageKey): Route {
  return { expected: 'whisper', run: () => Promise.reject(new Refusal(key)) };
}

export function troubleOf(error: unknown): MessageKey {
  if (error instanceof StoreError) return 'trouble.storeDown';
  if (error instanceof TooManyConflicts) return 'trouble.busy';
  return error instanceof UnreadableDocument ? 'trouble.unreadable' : 'trouble.bug';
}
