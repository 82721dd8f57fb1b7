import { EventEmitter } from 'node:events';
import type { ChatMessage, Person } from '../discord/model.ts';
import type { StandIn } from '../discord/stand-in.ts';
import { type Sight, sightOf } from './sight.ts';
import { type Wish, wishesOf } from './wishes.ts';

const LOOK_EVERY_MS = 250;
/** Nobody scrolls further back than the page does. */
const MESSAGES_IN_SIGHT = 100;

/** Plays for everyone whom no open page is acting as. It only reads messages and presses buttons. */
export class Autoplay extends EventEmitter<{ switched: [] }> {
  private looking: NodeJS.Timeout | undefined;
  /** One entry for each open page. */
  private readonly visitors = new Set<{ personId: string }>();
  /** By person: the message that they are thinking about, and until when. */
  private readonly thinking = new Map<string, { messageId: string; until: number }>();
  private readonly clicking = new Set<string>();
  /** Nobody presses a button twice, so a refusal is not repeated for ever. */
  private readonly pressed = new Set<string>();
  /** An edit replaces the message's object, so each version is read once. */
  private readonly sights = new WeakMap<ChatMessage, Sight>();
  private hasNews = true;

  constructor(
    private readonly standIn: StandIn,
    private readonly random: () => number = Math.random,
  ) {
    super();
    // Each open page listens.
    this.setMaxListeners(0);
    standIn.onChange(() => (this.hasNews = true));
  }

  get isOn(): boolean {
    return this.looking !== undefined;
  }

  turn(on: boolean): void {
    clearInterval(this.looking);
    this.thinking.clear();
    this.hasNews = true;
    this.looking = on ? setInterval(() => this.look(), LOOK_EVERY_MS).unref() : undefined;
    this.emit('switched');
  }

  /** Keeps a person's seat for a page. Returns what gives it up. */
  reserve(personId: string): () => void {
    const visitor = { personId };
    this.visitors.add(visitor);
    this.thinking.delete(personId);
    this.hasNews = true;
    return () => {
      this.visitors.delete(visitor);
      this.hasNews = true;
    };
  }

  private look(): void {
    // With every page closed, nobody knows whose seat the visitor will come back to.
    if (this.visitors.size === 0) this.thinking.clear();
    if (this.visitors.size === 0 || this.standIn.connectedShards().length === 0) return;
    const taken = new Set([...this.visitors].map(({ personId }) => personId));
    const { hasNews } = this;
    this.hasNews = false;
    for (const person of this.standIn.people) {
      if (taken.has(person.id) || this.clicking.has(person.id)) continue;
      const thought = this.thinking.get(person.id);
      if (thought && thought.until <= Date.now()) void this.click(person, thought.messageId);
      else if (!thought && hasNews) this.findSomethingToDo(person);
    }
  }

  private findSomethingToDo(person: Person): void {
    const { standIn } = this;
    const messages = standIn.channels
      .filter(({ locked, deleted }) => !locked && !deleted)
      .flatMap(({ id }) => standIn.messages(id, person.id).slice(-MESSAGES_IN_SIGHT))
      .sort((a, b) => b.createdAt - a.createdAt);
    for (const message of messages) {
      const wish = this.nextWish(person, message);
      if (!wish) continue;
      const [least, most] = wish.pause;
      const until = Date.now() + least + this.random() * (most - least);
      this.thinking.set(person.id, { messageId: message.id, until });
      return;
    }
  }

  private nextWish(person: Person, message: ChatMessage): Wish | undefined {
    const sight = this.sights.get(message) ?? sightOf(message);
    this.sights.set(message, sight);
    const wishes = wishesOf(person, sight, this.standIn.people, this.random);
    return wishes.find(({ customId }) => !this.pressed.has(`${person.id} ${customId}`));
  }

  /** Reads the message again, since it may have changed while they thought. Never rejects. */
  private async click(user: Person, messageId: string): Promise<void> {
    this.thinking.delete(user.id);
    this.clicking.add(user.id);
    const message = this.standIn.message(messageId);
    const isLocked = this.standIn.channels.some(
      ({ id, locked }) => id === message?.channelId && locked,
    );
    const wish = message && !isLocked && this.nextWish(user, message);
    if (wish) {
      const answer = await this.standIn.click({ user, message, customId: wish.customId }).answered;
      if (answer.type !== 'failed') this.pressed.add(`${user.id} ${wish.customId}`);
    }
    this.clicking.delete(user.id);
    this.hasNews = true;
  }
}
