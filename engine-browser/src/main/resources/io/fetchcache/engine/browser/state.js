// Says how much text the page shows, and whether it looks as if more is coming.
(() => {
  const shadowText = root => [...root.querySelectorAll('*')]
    .map(element => element.shadowRoot ? element.shadowRoot.textContent + shadowText(element.shadowRoot) : '')
    .join('');
  const text = ((document.body?.innerText ?? '') + shadowText(document)).trim();
  const placeholder = text.length === 0 || (text.length < 1000 && /^\s*(loading|please wait)\b.{0,30}$/im.test(text));
  const timers = window[Symbol.for('fetchcache.timers')]?.size > 0;
  return {
    textLength: text.length,
    parsing: document.readyState === 'loading',
    waiting: placeholder || timers || document.querySelector('[aria-busy=true]') !== null,
  };
})()
