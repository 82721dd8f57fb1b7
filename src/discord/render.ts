import {
  type APIActionRowComponent,
  type APIAllowedMentions,
  type APIButtonComponent,
  type APIButtonComponentWithCustomId,
  type APIComponentInContainer,
  type APIMessageComponentEmoji,
  type APIMessageTopLevelComponent,
  ButtonStyle,
  ComponentType,
  MessageFlags,
  parseEmoji,
  type RawFile,
} from 'discord.js';
import {
  type Block,
  type Button,
  isDownload,
  isUpload,
  type LinkButton,
  type Screen,
} from '../ui/screen.ts';

export interface MessageBody {
  readonly content?: string | null;
  readonly embeds?: [];
  readonly components: APIMessageTopLevelComponent[];
  readonly flags?: number;
  readonly allowed_mentions: APIAllowedMentions;
  readonly attachments?: { id: number; filename: string; description?: string }[];
}

const STYLES = {
  primary: ButtonStyle.Primary,
  secondary: ButtonStyle.Secondary,
  success: ButtonStyle.Success,
  danger: ButtonStyle.Danger,
} as const;

function render(screen: Screen): MessageBody {
  // Sent with every edit too, or clients that have not cached a player show a raw id.
  const allowed_mentions = {
    parse: [],
    users: [...(screen.mentions ?? [])],
    ...(screen.roleMentions?.length && { roles: [...screen.roleMentions] }),
  };
  const { accent } = screen;
  const blocks = screen.blocks.filter((block) => !isEmpty(block));
  if (accent === undefined && screen.layout !== 'rich' && !blocks.some(isDownload)) {
    const content = blocks.filter((block) => typeof block === 'string').join('\n');
    const rows = blocks.filter((block) => Array.isArray(block)).map(renderRow);
    return { content, components: rows, allowed_mentions };
  }
  const parts = blocks.map(renderBlock);
  const components: APIMessageTopLevelComponent[] =
    accent === undefined
      ? parts
      : [{ type: ComponentType.Container, accent_color: accent, components: parts }];
  // Always listed, so that an edit drops the pictures that it no longer shows.
  const attachments = screen.blocks.filter(isUpload).map((upload, id) => ({
    id,
    filename: upload.fileName,
    description: isDownload(upload) ? undefined : upload.altText,
  }));
  return { components, flags: MessageFlags.IsComponentsV2, allowed_mentions, attachments };
}

export function renderNew(screen: Screen): MessageBody {
  if (screen.isPrivate) return renderPrivate(screen);
  return withFlag(render(screen), screen.isSilent ? MessageFlags.SuppressNotifications : 0);
}

/** A plain message can only turn rich if the same edit clears its text. */
export function renderEdit(screen: Screen): MessageBody {
  const body = render(screen);
  return body.flags ? { ...body, content: null, embeds: [] } : body;
}

export function renderPrivate(screen: Screen): MessageBody {
  return withFlag(render(screen), MessageFlags.Ephemeral);
}

/** The files to upload with a screen, in the order of its `attachments`. */
export function filesOf(screen: Screen): RawFile[] {
  return screen.blocks.filter(isUpload).map(({ fileName, data }) => ({
    name: fileName,
    data: Buffer.from(data),
  }));
}

function withFlag(body: MessageBody, flag: number): MessageBody {
  return { ...body, flags: (body.flags ?? 0) | flag };
}

/** Discord refuses an empty text or row. */
function isEmpty(block: Block): boolean {
  return (typeof block === 'string' || Array.isArray(block)) && block.length === 0;
}

function renderBlock(block: Block): APIComponentInContainer {
  if (typeof block === 'string') return { type: ComponentType.TextDisplay, content: block };
  if (Array.isArray(block)) return renderRow(block);
  if (isDownload(block))
    return { type: ComponentType.File, file: { url: `attachment://${block.fileName}` } };
  if ('fileName' in block) {
    const item = { media: { url: `attachment://${block.fileName}` }, description: block.altText };
    return { type: ComponentType.MediaGallery, items: [item] };
  }
  return {
    type: ComponentType.Section,
    components: [{ type: ComponentType.TextDisplay, content: block.text }],
    accessory: renderButton(block.button),
  };
}

function renderRow(buttons: (Button | LinkButton)[]): APIActionRowComponent<APIButtonComponent> {
  const components = buttons.map(
    (button): APIButtonComponent =>
      'url' in button
        ? { type: ComponentType.Button, style: ButtonStyle.Link, ...button }
        : renderButton(button),
  );
  return { type: ComponentType.ActionRow, components };
}

function renderButton(button: Button): APIButtonComponentWithCustomId {
  return {
    type: ComponentType.Button,
    custom_id: button.id,
    label: button.label,
    style: STYLES[button.style ?? 'secondary'],
    emoji: button.emoji === undefined ? undefined : renderEmoji(button.emoji),
    disabled: button.disabled || undefined,
  };
}

function renderEmoji(emoji: string): APIMessageComponentEmoji {
  const { name = emoji, id } = parseEmoji(emoji) ?? {};
  return { name, id: id ?? undefined };
}
