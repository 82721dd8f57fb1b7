export interface Image {
  readonly contentType: string;
  readonly data: Buffer;
}

/** The pictures of emoji and attachments, by the id of either. */
export type Images = Map<string, Image>;

export interface SavedImage {
  id: string;
  contentType: string;
  base64: string;
}

export function saveImages(images: Images): SavedImage[] {
  return [...images].map(([id, { contentType, data }]) => ({
    id,
    contentType,
    base64: data.toString('base64'),
  }));
}

export function restoreImages(saved: SavedImage[]): Images {
  return new Map(
    saved.map(({ id, contentType, base64 }) => [
      id,
      { contentType, data: Buffer.from(base64, 'base64') },
    ]),
  );
}
