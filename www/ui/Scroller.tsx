import type { ComponentChildren } from 'preact';

/** A named region that scrolls, and that the keyboard can therefore reach. */
export function Scroller({
  label,
  class: look,
  children,
}: {
  label: string;
  class: string;
  children: ComponentChildren;
}) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: without focus, the keyboard could not scroll it.
    <section class={`scroller ${look}`} aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
