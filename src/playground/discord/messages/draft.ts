import type { APIEmbed } from 'discord.js';
import { z } from 'zod';
import type { Image } from '../images.ts';
import { optional, parseForm } from '../refusals.ts';
import { componentsSchema } from './component-schema.ts';

/** The `files[n]` part of a multipart request; `slot` is its n. */
export interface Upload extends Image {
  readonly slot: string;
  readonly filename: string;
}

const link = optional(z.string().max(2048));
const picture = optional(z.object({ url: z.string().max(2048) }));

const embed: z.ZodType<APIEmbed> = z.object({
  title: optional(z.string().max(256)),
  description: optional(z.string().max(4096)),
  url: link,
  timestamp: optional(z.string()),
  color: optional(z.int().min(0).max(0xffffff)),
  footer: optional(z.object({ text: z.string().max(2048), icon_url: link })),
  author: optional(z.object({ name: z.string().max(256), url: link, icon_url: link })),
  image: picture,
  thumbnail: picture,
  fields: optional(
    z
      .array(
        z.object({
          name: z.string().max(256),
          value: z.string().max(1024),
          inline: optional(z.boolean()),
        }),
      )
      .max(25),
  ),
});

const idList = optional(z.array(z.string().regex(/^\d{1,20}$/)).max(100));

const allowedMentions = z
  .object({
    parse: optional(z.array(z.enum(['users', 'roles', 'everyone']))),
    users: idList,
    roles: idList,
  })
  .refine(
    (allowed) => !allowed.parse?.some((kind) => kind !== 'everyone' && allowed[kind]?.length),
    'A kind named in parse cannot also have a list of ids.',
  );

const listedAttachment = z.object({
  id: z.union([z.string(), z.int()]).transform(String),
  filename: optional(z.string().min(1).max(1024)),
  description: optional(z.string().max(1024)),
});

// In an edit, an absent field persists and a null one is cleared.
const messageBody = z.object({
  content: z.string().max(2000).nullish(),
  embeds: z.array(embed).max(10).nullish(),
  components: componentsSchema.nullish(),
  attachments: z.array(listedAttachment).nullish(),
  flags: optional(z.int().min(0)),
  allowed_mentions: optional(allowedMentions),
  nonce: optional(z.union([z.string().max(25), z.int()])),
  enforce_nonce: optional(z.boolean()),
  poll: z.unknown().optional(),
  sticker_ids: idList,
});

export type AllowedMentions = z.infer<typeof allowedMentions>;

/** What a request asks a message to become, checked field by field but not yet as a whole. */
export type Draft = z.infer<typeof messageBody> & { readonly uploads: Upload[] };

export function parseDraft(body: unknown, uploads: Upload[]): Draft {
  return { ...parseForm(messageBody, body ?? {}), uploads };
}
