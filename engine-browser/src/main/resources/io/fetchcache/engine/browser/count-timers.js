// Runs before the page's own scripts, and keeps the set of its short timers, since one may be about to load content.
(() => {
  const MAX_DELAY_MS = 2500;
  // A timer that keeps setting another is a poll or an animation, and is not worth waiting for.
  const MAX_CHAIN = 3;

  const pending = new Set();
  const {setTimeout, setInterval, clearTimeout} = window;
  let chain = 0;
  window[Symbol.for('fetchcache.timers')] = pending;

  window.setTimeout = (callback, delay, ...values) => {
    if (typeof callback !== 'function') return setTimeout(callback, delay);
    const depth = chain + 1;
    const id = setTimeout(() => {
      pending.delete(id);
      chain = depth;
      try {
        callback.apply(window, values);
      } finally {
        chain = 0;
      }
    }, delay);
    if (depth <= MAX_CHAIN && !(delay > MAX_DELAY_MS)) pending.add(id);
    return id;
  };

  // An interval never ends, so only its first turn is waited for.
  window.setInterval = (callback, delay, ...values) => {
    const id = setInterval(callback, delay, ...values);
    if (!(delay > MAX_DELAY_MS)) pending.add(id);
    setTimeout(() => pending.delete(id), delay);
    return id;
  };
  window.clearTimeout = window.clearInterval = id => {
    pending.delete(id);
    clearTimeout(id);
  };
})();
