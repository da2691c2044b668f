// Scrolls the page, and each large pane that scrolls by itself, a few screens down. Says whether anything moved.
(async () => {
  const SCREENS = 8;
  const isPane = element => element.clientHeight > innerHeight / 5 && element.scrollHeight > element.clientHeight
    && /auto|scroll/.test(getComputedStyle(element).overflowY);
  const scrollers = [document.scrollingElement, ...[...document.querySelectorAll('*')].filter(isPane)].filter(Boolean);
  const position = () => scrollers.reduce((sum, scroller) => sum + scroller.scrollTop, 0);

  const start = position();
  for (let screen = 0; screen < SCREENS; screen++) {
    const before = position();
    scrollers.forEach(scroller => scroller.scrollBy({top: scroller.clientHeight * 0.9, behavior: 'instant'}));
    if (position() === before) break;
    // A page learns of a scroll when it is drawn, and each screen must be drawn for what is on it to load.
    await new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  }
  return position() !== start;
})()
