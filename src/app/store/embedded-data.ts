import { dataFolder, hasEmbeddedStore, type Owner, openEmbedded } from '../../config/open-store.ts';
import type { Settings } from '../../config/settings.ts';

/** The folder of the embedded store, unless it is empty. Creates nothing. */
export async function findEmbeddedData(
  settings: Settings,
  owner: Owner,
): Promise<string | undefined> {
  if (!hasEmbeddedStore(settings, owner)) return undefined;
  const { hasData } = await import('../backups/import.ts');
  const store = await openEmbedded(settings, owner);
  try {
    return (await hasData(store)) ? dataFolder(settings, owner) : undefined;
  } finally {
    await store.close();
  }
}
