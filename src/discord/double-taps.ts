import {
  type APIMessageComponent,
  type APIMessageComponentInteraction,
  InteractionType,
} from 'discord.js';
import { compareIds, timeOfId } from '../play/ids.ts';

/** Nobody reads a new screen and chooses a button on it this fast. */
export const DOUBLE_TAP_MS = 600;
/** A second tap may be delivered this much later than it was made. */
const REMEMBER_MS = 2000;

interface Tap {
  readonly id: string;
  readonly userId: string | undefined;
  readonly at: number;
  readonly button: string;
  /** All the buttons of the view that it was made on. */
  readonly buttons: readonly string[];
}

/**
 * Tells the second half of a double tap from a new choice. It goes by Discord's own times, so
 * every process that hears both taps decides alike.
 */
export class DoubleTaps {
  /** By message, the one that was tapped longest ago first. */
  private readonly recent = new Map<string, Tap[]>();

  isRepeat(payload: APIMessageComponentInteraction): boolean {
    const { id, message, data, member, user } = payload;
    const tap = {
      id,
      userId: (member?.user ?? user)?.id,
      at: timeOfId(id),
      button: data.custom_id,
      buttons: buttonsIn(message.components ?? []),
    };
    // The first tap may have put a whole new message under the finger.
    const origin = message.interaction_metadata;
    const isOwnNewMessage =
      origin?.type === InteractionType.MessageComponent && origin.user.id === tap.userId;
    if (isOwnNewMessage && tap.at - timeOfId(origin.id) < DOUBLE_TAP_MS) return true;
    const taps = this.recent.get(message.id) ?? [];
    const earlier = taps.filter((other) => compareIds(other.id, id) < 0);
    const first = earlier.findLast(({ userId }) => userId === tap.userId);
    if (first && tap.at - first.at < DOUBLE_TAP_MS) {
      // The first tap may have put another button under the finger. Had someone else changed the
      // message in between, this would be an answer to them.
      const isNewButton = first === earlier.at(-1) && !first.buttons.includes(tap.button);
      if (isNewButton || tap.button === first.button) return true;
    }
    this.remember(message.id, taps, tap);
    return false;
  }

  private remember(messageId: string, taps: Tap[], tap: Tap): void {
    const isFresh = ({ at }: Tap): boolean => tap.at - at < REMEMBER_MS;
    const isLatestOfOther = (other: Tap): boolean => other.userId !== tap.userId && isFresh(other);
    this.recent.delete(messageId);
    this.recent.set(messageId, [...taps.filter(isLatestOfOther), tap]);
    for (const [id, others] of this.recent) {
      if (others.some(isFresh)) break;
      this.recent.delete(id);
    }
  }
}

function buttonsIn(components: readonly APIMessageComponent[]): string[] {
  return components.flatMap((part) => {
    if ('accessory' in part) return buttonsIn([part.accessory]);
    if ('components' in part) return buttonsIn(part.components);
    return 'custom_id' in part ? part.custom_id : [];
  });
}
