// The shape and limits of each component on its own. Rules that span a message are in rules.ts.
import type { APIMessageTopLevelComponent } from 'discord.js';
import { z } from 'zod';
import { optional } from '../refusals.ts';

export const ACTION_ROW = 1;
export const BUTTON = 2;

const id = optional(z.int().min(0));
const customId = z.string().min(1).max(100);
const flag = optional(z.boolean());
const forbidden = optional(z.never({ error: 'This field is not allowed with this button style.' }));
const emoji = optional(
  z.object({ id: optional(z.string()), name: optional(z.string()), animated: flag }),
);

const buttonFields = {
  type: z.literal(BUTTON),
  id,
  label: optional(z.string().max(80)),
  emoji,
  disabled: flag,
};
const button = z
  .discriminatedUnion('style', [
    z.object({
      ...buttonFields,
      style: z.literal([1, 2, 3, 4]),
      custom_id: customId,
      url: forbidden,
    }),
    z.object({ ...buttonFields, style: z.literal(5), url: z.url().max(512), custom_id: forbidden }),
  ])
  .refine((fields) => fields.label || fields.emoji, 'A button needs a label or an emoji.');

const selectFields = {
  id,
  custom_id: customId,
  placeholder: optional(z.string().max(150)),
  min_values: optional(z.int().min(0).max(25)),
  max_values: optional(z.int().min(1).max(25)),
  disabled: flag,
};
const selectOption = z.object({
  label: z.string().min(1).max(100),
  value: z.string().min(1).max(100),
  description: optional(z.string().max(100)),
  emoji,
  default: flag,
});
const stringSelect = z.object({
  type: z.literal(3),
  ...selectFields,
  options: z.array(selectOption).min(1).max(25),
});
const entitySelect = z.object({ type: z.literal([5, 6, 7, 8]), ...selectFields });

const row = z.object({
  type: z.literal(ACTION_ROW),
  id,
  components: z
    .array(z.discriminatedUnion('type', [button, stringSelect, entitySelect]))
    .min(1)
    .max(5)
    .refine(
      (children) => children.length === 1 || children.every(({ type }) => type === BUTTON),
      'A row holds buttons or one select.',
    ),
});

const media = z.object({
  url: z
    .string()
    .max(2048)
    .regex(/^(https?|attachment):\/\/./),
});
const pictureFields = { media, description: optional(z.string().max(1024)), spoiler: flag };

const text = z.object({ type: z.literal(10), id, content: z.string().min(1).max(4000) });
const thumbnail = z.object({ type: z.literal(11), id, ...pictureFields });
const section = z.object({
  type: z.literal(9),
  id,
  components: z.array(text).min(1).max(3),
  accessory: z.discriminatedUnion('type', [button, thumbnail]),
});
const gallery = z.object({
  type: z.literal(12),
  id,
  items: z.array(z.object(pictureFields)).min(1).max(10),
});
const file = z.object({ type: z.literal(13), id, file: media, spoiler: flag });
const separator = z.object({
  type: z.literal(14),
  id,
  divider: flag,
  spacing: optional(z.literal([1, 2])),
});

const containable = [row, text, section, gallery, file, separator] as const;
const container = z.object({
  type: z.literal(17),
  id,
  accent_color: optional(z.int().min(0).max(0xffffff)),
  spoiler: flag,
  components: z.array(z.discriminatedUnion('type', containable)).min(1),
});

export const componentsSchema: z.ZodType<APIMessageTopLevelComponent[]> = z.array(
  z.discriminatedUnion('type', [...containable, container]),
);
