import { z } from 'zod';
import { BOT } from '../directory.ts';
import type { Person } from '../model.ts';
import type { Activities } from './activities.ts';

const Opcode = { handshake: 0, frame: 1 } as const;
const RpcError = { unknownCommand: 4002, noPermission: 4006, badToken: 4009, oauth: 5000 } as const;

const messageSchema = z.tuple([
  z.number(),
  z.object({
    client_id: z.string().optional(),
    cmd: z.string().default('HANDSHAKE'),
    nonce: z.string().optional(),
    args: z.record(z.string(), z.unknown()).default({}),
  }),
]);

/** What one person's Discord client says to the Embedded App SDK. */
export class ActivityClient {
  /** By command, or HANDSHAKE. */
  readonly faults = new Map<string, 'refuse' | 'ignore'>();
  readonly heard: string[] = [];
  readonly openedLinks: unknown[] = [];
  private isAuthenticated = false;

  constructor(
    private readonly activities: Activities,
    private readonly user: Person,
  ) {}

  /** Returns what to post back, if anything. */
  answer(message: unknown): [number, object] | undefined {
    const [opcode, { client_id, cmd, nonce, args }] = messageSchema.parse(message);
    this.heard.push(cmd);
    const fault = this.faults.get(cmd);
    if (fault === 'ignore') return undefined;
    if (opcode === Opcode.handshake) {
      if (client_id !== BOT.id) return undefined;
      const data = {
        v: 1,
        config: { api_endpoint: '//discord.com/api', environment: 'production' },
      };
      return [Opcode.frame, { cmd: 'DISPATCH', evt: 'READY', nonce: null, data }];
    }
    const result = fault ? RpcError.oauth : this.run(cmd, args);
    return typeof result === 'number'
      ? [Opcode.frame, { cmd, evt: 'ERROR', nonce, data: { code: result, message: 'Refused' } }]
      : [Opcode.frame, { cmd, evt: null, nonce, data: result }];
  }

  /** Returns the reply's data, or an error's code. */
  private run(cmd: string, args: Record<string, unknown>): object | number {
    if (cmd === 'AUTHORIZE' || cmd === 'AUTHENTICATE') {
      if (this.isAuthenticated) return RpcError.unknownCommand;
      if (cmd === 'AUTHENTICATE') return this.authenticate(String(args.access_token));
      if (args.client_id !== BOT.id) return RpcError.oauth;
      return { code: this.activities.authorize(this.user) };
    }
    if (!this.isAuthenticated) return RpcError.noPermission;
    if (cmd !== 'OPEN_EXTERNAL_LINK') return RpcError.unknownCommand;
    this.openedLinks.push(args.url);
    return { opened: true };
  }

  private authenticate(accessToken: string): object | number {
    const { id, username } = this.user;
    if (this.activities.holderOf(accessToken)?.id !== id) return RpcError.badToken;
    this.isAuthenticated = true;
    return {
      access_token: accessToken,
      user: { id, username, discriminator: '0', public_flags: 0 },
      scopes: ['identify'],
      expires: '2100-01-01T00:00:00Z',
      application: { id: BOT.id, name: BOT.name, description: '' },
    };
  }
}
