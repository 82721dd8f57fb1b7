import { randomUUID } from 'node:crypto';
import { BOT } from '../directory.ts';
import type { Channel, Person } from '../model.ts';
import type { Portal } from '../portal.ts';
import { Refusal, refusal } from '../refusals.ts';
import type { Time } from '../time.ts';

const TOKEN_LIFE_SECONDS = 7 * 24 * 3600;

interface Instance {
  readonly id: string;
  readonly launchId: string;
  readonly channel: Channel;
  readonly users: Set<string>;
}

/** Who has the application's Activity open, and the OAuth2 grants by which it learns that. */
export class Activities {
  private readonly byChannel = new Map<string, Instance>();
  private readonly codes = new Map<string, Person>();
  private readonly tokens = new Map<string, Person>();

  constructor(
    private readonly portal: Portal,
    private readonly time: Time,
  ) {}

  /** Launches it, as a callback or Discord's own command does. A channel's people share one instance. */
  join(user: Person, channel: Channel): string {
    if (!this.portal.hasActivities) throw refusal('missingAccess');
    if (channel.forbidsActivities) throw refusal('missingPermissions');
    if (channel.parentId || channel.isForum || channel.isAnnouncement)
      throw refusal('wrongChannelType');
    const launchId = this.time.newId();
    const instance = this.byChannel.get(channel.id) ?? {
      id: `i-${launchId}-${locationOf(channel)}`,
      launchId,
      channel,
      users: new Set(),
    };
    this.byChannel.set(channel.id, instance);
    instance.users.add(user.id);
    return instance.id;
  }

  /** The id of the instance that this person is in. */
  instanceOf(user: Person, channel: Channel): string | undefined {
    const instance = this.byChannel.get(channel.id);
    return instance?.users.has(user.id) ? instance.id : undefined;
  }

  instancePayload(id: string): object {
    const instance = [...this.byChannel.values()].find((each) => each.id === id);
    if (!instance) throw refusal('unknownRoute');
    const { channel, launchId, users } = instance;
    return {
      application_id: BOT.id,
      instance_id: id,
      launch_id: launchId,
      location: {
        id: locationOf(channel),
        kind: channel.guildId ? 'gc' : 'pc',
        channel_id: channel.id,
        guild_id: channel.guildId ?? null,
      },
      users: [...users],
    };
  }

  /** The person's consent, as a code that works once. */
  authorize(user: Person): string {
    const code = randomUUID();
    this.codes.set(code, user);
    return code;
  }

  /** Takes a form, and never JSON. */
  exchange(form = new URLSearchParams()): object {
    if (form.get('grant_type') !== 'authorization_code')
      throw oauthRefusal(400, 'unsupported_grant_type');
    if (form.get('client_id') !== BOT.id || form.get('client_secret') !== this.portal.clientSecret)
      throw oauthRefusal(401, 'invalid_client');
    const code = form.get('code') ?? '';
    const user = this.codes.get(code);
    if (!user) throw oauthRefusal(400, 'invalid_grant');
    this.codes.delete(code);
    const access_token = randomUUID();
    this.tokens.set(access_token, user);
    return {
      access_token,
      token_type: 'Bearer',
      expires_in: TOKEN_LIFE_SECONDS,
      scope: 'identify',
    };
  }

  holderOf(accessToken: string): Person | undefined {
    return this.tokens.get(accessToken);
  }
}

function locationOf({ id, guildId }: Channel): string {
  return guildId ? `gc-${guildId}-${id}` : `pc-${id}`;
}

/** OAuth2's errors have a name, and no number. */
function oauthRefusal(status: number, error: string): Refusal {
  return new Refusal(status, { message: error, error });
}
