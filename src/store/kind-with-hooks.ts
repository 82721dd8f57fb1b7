import type { DocumentKind } from './document.ts';
import type { Transaction } from './transaction.ts';

/** A kind of document that has work of its own in an import, or when a person is forgotten. */
export interface KindWithHooks<T extends object = object> extends DocumentKind<T> {
  /** Rebuilds what a backup left out. */
  afterImport?(transaction: Transaction, key: string, value: T): Promise<void>;
  /** Takes a person out of a document that is listed under them. Without this, it is deleted. */
  forget?(transaction: Transaction, key: string, userId: string, now: number): Promise<void>;
}
