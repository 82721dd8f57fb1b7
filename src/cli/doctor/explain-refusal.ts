import { RESTJSONErrorCodes as Codes, DiscordAPIError, RateLimitError } from 'discord.js';
import { explainUnreachable } from '../../app/process/reach-discord.ts';
import type { Application } from '../../discord/application.ts';
import { inviteLink } from '../../discord/registration.ts';
import { isUpload, type Screen } from '../../ui/screen.ts';

const ALLOW = "In the channel's permissions, allow the bot";
const REOPEN = 'Open and unlock the thread, or choose another channel.';

const FIXES: Readonly<Record<number | string, string>> = {
  [Codes.UnknownChannel]:
    'No channel has this id. Right-click the channel, not the server, and choose Copy Link.',
  [Codes.UnknownMessage]: 'Something deleted the message, perhaps a moderation bot. Exempt Fours.',
  [Codes.MissingPermissions]: `${ALLOW} Send Messages, or in a thread Send Messages in Threads.`,
  [Codes.CannotSendMessagesInNonTextChannel]:
    'This is a category or a forum. Choose a text channel or a post in it.',
  [Codes.CloudflareIsBlockingYourRequest]:
    "Cloudflare is blocking this machine's requests. Try again later, or ask your host for another address.",
  [Codes.ThreadLocked]: REOPEN,
  [Codes.InvalidActionOnArchivedThread]: REOPEN,
  [Codes.MessageWasBlockedByAutomaticModeration]:
    "Exempt the bot's role in Server Settings → AutoMod.",
};

/** Discord's own words for why a request about a channel failed, and the fix. */
export function explainRefusal(error: unknown, application: Application, screen?: Screen): string {
  if (error instanceof RateLimitError && !error.global && error.retryAfter > 0) {
    const seconds = Math.ceil(error.retryAfter / 1000);
    return `Discord asks for a wait of ${seconds} seconds. Wait, or choose a channel without slowmode.`;
  }
  // A proxy's own refusal has no code.
  if (!(error instanceof DiscordAPIError) || error.code === undefined) {
    return explainUnreachable(error).message;
  }
  return `Discord says: ${error.message} (${error.code})\n${fixFor(error.code, application, screen)}`;
}

function fixFor(code: number | string, { id }: Application, screen?: Screen): string {
  if (code === Codes.MissingAccess) {
    return (
      `${ALLOW} View Channel. In a private thread, mention it. ` +
      `If it is not in the server, invite it: ${inviteLink(id)}`
    );
  }
  if (code === Codes.MissingPermissions && screen?.blocks.some(isUpload)) {
    return `${ALLOW} Attach Files, as well as to send messages.`;
  }
  return FIXES[code] ?? 'This is probably a fault in Fours. Please report it, with this output.';
}
