// Parts of the script that few pages need, each fetched when it is first asked for.

export const fetching = { count: 0, failed: false, done() {} };

/**
 * Returns a function that gives a module, or undefined while it is on its way.
 * @type {<T>(load: () => Promise<T>) => () => T | undefined}
 */
export const later = (load) => {
  /** @type {any} */
  let module;
  let asked = false;
  const fetch = async () => {
    asked = true;
    fetching.count++;
    module = await load().catch(() => {});
    fetching.count--;
    fetching.failed ||= !module;
    fetching.done();
  };
  return () => {
    if (!asked) fetch();
    return module;
  };
};
