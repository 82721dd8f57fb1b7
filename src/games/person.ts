import { z } from 'zod';

export const personSchema = z.object({ id: z.string(), name: z.string() });

/** A Discord user, with the display name they had when they were stored. */
export type Person = z.infer<typeof personSchema>;
