import { z } from 'zod';
import type { DocumentKind } from '../store/document.ts';

/** Notes about this store itself, such as whose it is. */
export const storeNoteKind: DocumentKind<{ id?: string; name?: string }> = {
  prefix: 'shard',
  format: 1,
  schema: z.object({ id: z.string().optional(), name: z.string().optional() }),
  isLeftOutOfBackups: true,
};
