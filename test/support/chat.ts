import { DOUBLE_TAP_MS } from '../../src/discord/double-taps.ts';
import { timeOfId } from '../../src/play/ids.ts';
import type {
  Channel,
  ChatMessage,
  Person,
  SentInteraction,
} from '../../src/playground/discord/model.ts';
import { StandIn, type StandInOptions } from '../../src/playground/discord/stand-in.ts';
import { buttonId, buttonsOf, movesOf, textOf } from './reading.ts';
import type { Defer } from './scratch.ts';

type CommandOptions = Record<string, string | number | boolean>;

/** People using the stand-in. An interaction that goes unanswered throws. */
export class Chat {
  readonly ada: Person;
  readonly ben: Person;
  readonly cleo: Person;
  readonly channel: Channel;
  /** By message, who last pressed each of its buttons, and when. */
  private readonly taps = new Map<string, { userId: string; customId: string; at: number }[]>();
  private unanswered = 0;

  private constructor(readonly discord: StandIn) {
    [this.ada, this.ben, this.cleo] = discord.people as [Person, Person, Person];
    this.channel = discord.channels[0] as Channel;
  }

  static async start(defer: Defer, options?: StandInOptions) {
    const discord = await StandIn.start(options);
    defer(() => discord.close());
    return new Chat(discord);
  }

  place(name: string) {
    const channel = this.discord.channels.find((each) => each.name === name);
    if (!channel) throw new Error(`No channel is called ${name}`);
    return channel;
  }

  /** What everyone in the channel sees, oldest first. */
  publicMessages(channel = this.channel) {
    return this.discord.messages(channel.id, this.ada.id).filter(({ visibleTo }) => !visibleTo);
  }

  /** All that the channel says in public. */
  publicText(channel = this.channel) {
    return this.publicMessages(channel).map(textOf).join('\n');
  }

  async resign(user: Person, board: ChatMessage) {
    return this.press(user, await this.press(user, board, 'Resign'), 'Resign');
  }

  run(user: Person, name: string, options: CommandOptions = {}, channel = this.channel) {
    return this.answerTo(this.discord.command({ user, channel, name, options }));
  }

  /** Clicks on this view of the message, however old it is. */
  click(user: Person, message: ChatMessage, label: string) {
    return this.clickId(user, message, buttonId(message, label));
  }

  /** A choice of its own, and no second half of a double tap: the time to read is skipped. */
  clickId(user: Person, message: ChatMessage, customId: string) {
    const now = () => Date.now() + this.discord.skippedMs;
    const taps = this.taps.get(message.id) ?? [];
    const own = taps.findLast(({ userId }) => userId === user.id);
    const mayBeRepeat = own && (own === taps.at(-1) || own.customId === customId);
    // A burst is meant to be one, and a skip would make its earlier clicks late.
    const { interaction, command } = message;
    const openedAt = !command && interaction?.user.id === user.id ? timeOfId(interaction.id) : 0;
    const firstAt = Math.max(mayBeRepeat ? own.at : 0, openedAt);
    if (this.unanswered === 0 && now() - firstAt <= DOUBLE_TAP_MS)
      this.discord.skip(DOUBLE_TAP_MS + 1);
    const sent = this.discord.click({ user, message, customId });
    this.taps.set(message.id, [...taps, { userId: user.id, customId, at: now() }]);
    this.unanswered++;
    void sent.answered.then(() => this.unanswered--);
    return sent;
  }

  press(user: Person, message: ChatMessage, label: string) {
    return this.answerTo(this.click(user, message, label), message);
  }

  /** An id that Discord makes this long after another, however slow the machine is meanwhile. */
  idAfter({ id }: SentInteraction, ms: number) {
    return `${BigInt(id) + (BigInt(ms) << 22n) + 999n}`;
  }

  /** The second tap lands on the screen that the first one brought. Returns the type of its answer. */
  async doubleTap(user: Person, message: ChatMessage, label: string, labelThen?: string) {
    const first = this.click(user, message, label);
    const view = await this.answerTo(first, message);
    const buttons = buttonsOf(view);
    const { custom_id: customId = '' } =
      buttons.find((each) => each.label === (labelThen ?? label)) ?? buttons[0] ?? {};
    const second = this.discord.click(
      {
        user,
        message: view,
        customId,
      },
      { id: this.idAfter(first, 300) },
    );
    return (await second.answered).type;
  }

  latest(message: ChatMessage) {
    return this.discord.message(message.id) as ChatMessage;
  }

  /** What the message says now. */
  read(message: ChatMessage) {
    return textOf(this.latest(message));
  }

  moves(board: ChatMessage) {
    return movesOf(this.latest(board));
  }

  async startMatch(red = this.ada, black = this.ben, channel = this.channel, options = {}) {
    const challenge = await this.run(
      red,
      'connect4',
      { opponent: black.id, first: 'me', ...options },
      channel,
    );
    return this.press(black, challenge, 'Accept');
  }

  async drop(board: ChatMessage, columns: string, red = this.ada, black = this.ben) {
    let view = this.latest(board);
    for (const column of columns) {
      const player = (movesOf(view)?.length ?? 0) % 2 === 0 ? red : black;
      view = await this.press(player, view, column);
    }
    return view;
  }

  async tally(channel = this.channel, asker = this.cleo) {
    return textOf(await this.run(asker, 'tally', {}, channel));
  }

  /** The message that answers an interaction, waiting for it if the answer was deferred. */
  async answerTo(sent: SentInteraction, clicked?: ChatMessage) {
    const answer = await sent.answered;
    if (answer.type === 'failed') throw new Error('This interaction failed');
    if (answer.message && (answer.type === 4 || answer.type === 7)) return answer.message;
    const before = clicked && this.latest(clicked);
    return new Promise<ChatMessage>((resolve) => {
      const stop = this.discord.onChange((id) => {
        const message = id === undefined ? undefined : this.discord.message(id);
        const isEdit = answer.type === 6 && id === clicked?.id && message !== before;
        if (!message || !(isEdit || message.interaction?.id === sent.id)) return;
        stop();
        resolve(message);
      });
    });
  }
}
