/** Says yes so many times a second to each owner, such as a process's store, and then no. */
export function allowance(perSecond: number): (owner: object, now: number) => boolean {
  const spent = new WeakMap<object, { second: number; count: number }>();
  return (owner, now) => {
    const [second, last] = [Math.floor(now / 1000), spent.get(owner)];
    const count = (last?.second === second ? last.count : 0) + 1;
    spent.set(owner, { second, count });
    return count <= perSecond;
  };
}
