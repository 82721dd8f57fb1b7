import { lines } from './markdown.ts';

/** A picture that is uploaded as an emoji, and the Unicode that stands in for it. */
export interface Sprite {
  readonly name: string;
  readonly fallback: string;
}

export interface Button {
  readonly id: string;
  readonly label: string;
  readonly style?: 'primary' | 'secondary' | 'success' | 'danger';
  readonly emoji?: string;
  readonly disabled?: boolean;
}

/** It opens an address, and sends the bot nothing. */
export interface LinkButton {
  readonly url: string;
  readonly label: string;
}

export interface Picture {
  readonly fileName: string;
  readonly data: Uint8Array;
  readonly altText: string;
  /** Shown in its place where Discord refuses the upload. */
  readonly fallback?: string;
}

/** A file to save. It makes its message rich. */
export interface Download extends Omit<Picture, 'altText'> {
  readonly isDownload: true;
}

/** Markdown, a row of buttons, a line with a button beside it, a picture or a file. */
export type Block =
  | string
  | (Button | LinkButton)[]
  | { readonly text: string; readonly button: Button }
  | Picture
  | Download;

/** All that one message shows. */
export interface Screen {
  readonly blocks: readonly Block[];
  /** Frames the message in this colour. */
  readonly accent?: number;
  /**
   * A framed message is always rich, and a rich one can never be plain again. Only plain text
   * reaches a phone's notification.
   */
  readonly layout?: 'rich';
  /** The users whose mentions are live. A new message notifies them. */
  readonly mentions?: readonly string[];
  /** The same for roles. */
  readonly roleMentions?: readonly string[];
  /** A new message that notifies nobody. */
  readonly isSilent?: boolean;
  /** A new message that only the person who acted sees. It needs their token. */
  readonly isPrivate?: boolean;
}

export function isUpload(block: Block): block is Picture | Download {
  return typeof block === 'object' && 'fileName' in block;
}

export function isDownload(block: Block): block is Download {
  return isUpload(block) && 'isDownload' in block;
}

/** For where Discord refuses an upload. */
export function withoutUploads(screen: Screen, why?: string): Screen {
  return {
    ...screen,
    // The message may be rich already, and could not be plain again.
    layout: screen.blocks.some(isDownload) ? 'rich' : screen.layout,
    blocks: screen.blocks.map((block) => (isUpload(block) ? lines(block.fallback, why) : block)),
  };
}

/** Discord's limit for all the text of a rich message. */
export const MAX_TEXT = 4000;

export function note(...blocks: Block[]): Screen {
  return { blocks };
}

export const accents = { live: 0x5865f2, won: 0x23a55a, lost: 0xda373c, over: 0x80848e } as const;
