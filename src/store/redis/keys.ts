/** The keys of one bucket that belong to no generation. */
type Note =
  /** The generation in use. Bucket 0's decides, and the others are copies that a commit can check. */
  | 'generation'
  /** In bucket 0: how many imports have begun. Only the latest may finish. */
  | 'imports'
  /** In bucket 0, until an import has cleaned up. It changes while that import lives. */
  | 'importing'
  /** The id of the export that is running. */
  | 'exporting'
  /** A hash of what documents were before they changed during that export. */
  | 'before';

/**
 * Where one generation of the data lies. Each import writes a new one beside the one in use.
 * The braces put a bucket's keys in one Cluster slot, in every generation.
 */
export class Keys {
  private readonly prefix: string;

  constructor(
    private readonly namespace: string,
    readonly generation = 0,
  ) {
    this.prefix = generation === 0 ? namespace : `${namespace}:${generation}`;
  }

  inGeneration(generation: number): Keys {
    return new Keys(this.namespace, generation);
  }

  document(bucket: number, key: string): string {
    return `${this.prefix}:{${bucket}}:${key}`;
  }

  due(bucket: number): string {
    return this.document(bucket, '#due');
  }

  ranking(bucket: number, name: string): string {
    return this.document(bucket, `#rank:${name}`);
  }

  note(bucket: number, name: Note): string {
    return `${this.namespace}:notes:{${bucket}}:${name}`;
  }

  get documentsPattern(): string {
    return `${this.prefix}:{*}:[^#]*`;
  }

  get namespacePattern(): string {
    return `${this.namespace}:*`;
  }

  /** Undefined for a note, and for a key that is not ours. */
  parse(redisKey: string): { generation: number; bucket: number; key: string } | undefined {
    const rest = redisKey.slice(this.namespace.length);
    const [, generation = 0, bucket, key] = /^(?::(\d+))?:\{(\d+)\}:(.*)/s.exec(rest) ?? [];
    if (key === undefined) return undefined;
    return { generation: Number(generation), bucket: Number(bucket), key };
  }
}
