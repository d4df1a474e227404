// When the element with the focus leaves the page, a browser drops the focus on the body, and the keyboard
// starts again from the top. Here it goes to the nearest part of the page that held the element instead.

interface Stop {
  element: HTMLElement;
  /** The focusable parts around it, innermost first. They are noted early: a removed element has no parents. */
  around: HTMLElement[];
}

function stopAt(element: HTMLElement): Stop {
  const around: HTMLElement[] = [];
  for (let part = element.parentElement; part; part = part.parentElement) {
    if (part.matches('[tabindex], dialog')) around.push(part);
  }
  return { element, around };
}

export function keepFocus(): void {
  let current: Stop | undefined;
  /** Outside any dialog or message, and so where to return from one. */
  let inPage: Stop | undefined;

  addEventListener('focusin', ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    current = stopAt(target);
    if (target.closest('header, main')) inPage = current;
  });

  new MutationObserver(() => {
    if (!current || current.element.isConnected) return;
    const heirs = [
      ...current.around,
      inPage?.element,
      ...(inPage?.around ?? []),
      document.querySelector('main'),
    ];
    current = undefined;
    // An embed must not take the keyboard from the page around it.
    if (document.activeElement !== document.body || !document.hasFocus()) return;
    heirs.find((heir) => heir?.isConnected)?.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}
