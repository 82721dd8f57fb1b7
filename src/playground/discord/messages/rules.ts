// Rules for a message as a whole. An edit is judged by its result, not by the fields it sends.
import type { APIEmbed, APIMessageComponent, APIMessageComponentEmoji } from 'discord.js';
import type { Emojis } from '../emojis.ts';
import type { ChatMessage } from '../model.ts';
import { type FieldPath, invalidField, refusal } from '../refusals.ts';
import { ACTION_ROW } from './component-schema.ts';
import { allComponents, displayedTexts, type PlacedComponent } from './component-tree.ts';
import type { Draft } from './draft.ts';
import { Flag } from './flags.ts';

const MAX_LEGACY_ROWS = 5;
const MAX_EMBED_CHARACTERS = 6000;
const MAX_COMPONENTS = 40;
const MAX_TEXT_CHARACTERS = 4000;
const ATTACHMENT_SCHEME = 'attachment://';

// biome-ignore lint/complexity/useRegexLiterals: Node 20 has the v flag, but the compile target does not.
const UNICODE_EMOJI = new RegExp('^\\p{RGI_Emoji}$', 'v');
/** That pattern tries thousands of sequences, which is too slow to repeat for every button. */
const provenEmoji = new Set<string>();

export function checkMessage(message: ChatMessage, draft: Draft, emojis: Emojis): void {
  const placed = allComponents(message.components);
  if (message.flags & Flag.componentsV2) checkV2(message, draft, placed);
  else checkLegacy(message);
  checkUnique(placed);
  for (const { component, path } of placed) {
    checkEmojiOf(component, path, emojis);
    checkMediaOf(component, path, message);
  }
}

function checkV2(message: ChatMessage, draft: Draft, placed: PlacedComponent[]): void {
  const legacyFields = {
    content: message.content,
    embeds: message.embeds?.length,
    poll: draft.poll,
    sticker_ids: draft.sticker_ids?.length,
  };
  for (const [field, used] of Object.entries(legacyFields)) {
    if (!used) continue;
    const problem = `The '${field}' field cannot be used with IS_COMPONENTS_V2.`;
    throw invalidField([field], 'MESSAGE_CANNOT_USE_LEGACY_FIELDS_WITH_COMPONENTS_V2', problem);
  }
  if (placed.length === 0) throw refusal('emptyMessage');
  if (placed.length > MAX_COMPONENTS) {
    const problem = `Total number of components cannot exceed ${MAX_COMPONENTS}.`;
    throw invalidField(['components'], 'COMPONENT_MAX_TOTAL_COMPONENTS_EXCEEDED', problem);
  }
  if (totalLength(displayedTexts(placed)) > MAX_TEXT_CHARACTERS) {
    const problem = `Displayable text cannot exceed ${MAX_TEXT_CHARACTERS} characters.`;
    throw invalidField(['components'], 'COMPONENT_DISPLAYABLE_TEXT_SIZE_EXCEEDED', problem);
  }
}

function checkLegacy({ content, components, embeds = [], attachments }: ChatMessage): void {
  if (!content.trim() && components.length + embeds.length + attachments.length === 0) {
    throw refusal('emptyMessage');
  }
  const misplaced = components.findIndex(({ type }) => type !== ACTION_ROW);
  if (misplaced >= 0) {
    const problem = 'Only rows are allowed without IS_COMPONENTS_V2.';
    throw invalidField(['components', misplaced], 'UNION_TYPE_CHOICES', problem);
  }
  if (components.length > MAX_LEGACY_ROWS) {
    throw invalidField(
      ['components'],
      'BASE_TYPE_MAX_LENGTH',
      `Must be ${MAX_LEGACY_ROWS} or fewer in length.`,
    );
  }
  if (totalLength(embeds.flatMap(embedTexts)) > MAX_EMBED_CHARACTERS) {
    const problem = `Embeds cannot exceed ${MAX_EMBED_CHARACTERS} characters.`;
    throw invalidField(['embeds'], 'MAX_EMBED_SIZE_EXCEEDED', problem);
  }
}

function checkUnique(placed: PlacedComponent[]): void {
  const seen = new Set<string | number>();
  function claim(value: string | number, path: FieldPath, field: string, code: string): void {
    if (seen.has(value)) throw invalidField([...path, field], code, `${value} is used twice.`);
    seen.add(value);
  }
  for (const { component, path } of placed) {
    if (component.id) claim(component.id, path, 'id', 'COMPONENT_ID_DUPLICATED');
    if ('custom_id' in component && component.custom_id) {
      claim(component.custom_id, path, 'custom_id', 'COMPONENT_CUSTOM_ID_DUPLICATED');
    }
  }
}

function checkEmojiOf(component: APIMessageComponent, path: FieldPath, emojis: Emojis): void {
  function check(emoji: APIMessageComponentEmoji | undefined, owner: FieldPath): void {
    if (!emoji || (emoji.id ? emojis.has(emoji.id) : isUnicodeEmoji(emoji.name ?? ''))) return;
    const field = [...owner, 'emoji', emoji.id ? 'id' : 'name'];
    throw invalidField(field, 'BUTTON_COMPONENT_INVALID_EMOJI', 'Invalid emoji');
  }
  if ('emoji' in component) check(component.emoji, path);
  if ('options' in component) {
    for (const [index, { emoji }] of component.options.entries())
      check(emoji, [...path, 'options', index]);
  }
}

function isUnicodeEmoji(name: string): boolean {
  if (!provenEmoji.has(name) && UNICODE_EMOJI.test(name)) provenEmoji.add(name);
  return provenEmoji.has(name);
}

function checkMediaOf(component: APIMessageComponent, path: FieldPath, message: ChatMessage): void {
  for (const url of mediaUrls(component)) {
    if (!url.startsWith(ATTACHMENT_SCHEME)) continue;
    // Discord renames any other file, and the reference then misses it.
    const isPlainName = /^[\w.-]+$/.test(url.slice(ATTACHMENT_SCHEME.length));
    const isAttached = message.attachments.some(
      ({ filename }) => ATTACHMENT_SCHEME + filename === url,
    );
    if (isPlainName && isAttached) continue;
    const problem = `The referenced attachment (${url}) was not found.`;
    throw invalidField(path, 'UNFURLED_MEDIA_ITEM_REFERENCED_ATTACHMENT_NOT_FOUND', problem);
  }
}

function mediaUrls(component: APIMessageComponent): string[] {
  if ('items' in component) return component.items.map(({ media }) => media.url);
  if ('media' in component) return [component.media.url];
  return 'file' in component ? [component.file.url] : [];
}

function embedTexts({ title, description, footer, author, fields = [] }: APIEmbed): string[] {
  const texts = [title, description, footer?.text, author?.name].map((text) => text ?? '');
  return [...texts, ...fields.flatMap(({ name, value }) => [name, value])];
}

function totalLength(texts: string[]): number {
  return texts.reduce((total, text) => total + text.length, 0);
}
