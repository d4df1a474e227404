import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon, type IconName } from './Icon.tsx';

export interface MenuItem {
  label: string;
  icon: IconName;
  run: () => void;
}

/** A button with a list of actions below it. */
export function Menu({ label, icon, items }: { label: string; icon: IconName; items: MenuItem[] }) {
  const [isOpen, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const entries = () => [...(list.current?.querySelectorAll('button') ?? [])];
  useLayoutEffect(() => entries()[0]?.focus(), [isOpen]);
  const close = () => {
    button.current?.focus();
    setOpen(false);
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.key === 'Escape' || event.key === 'Tab') return close();
    const all = entries();
    const index = all.indexOf(event.target as HTMLButtonElement);
    const target = { ArrowUp: index - 1, ArrowDown: index + 1, Home: 0, End: -1 }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    all.at(target % all.length)?.focus();
  };
  // Safari gives a clicked button no focus, which would look like leaving the menu.
  const holdFocus = (event: MouseEvent) => event.preventDefault();
  return (
    <div class="menu">
      <button
        ref={button}
        type="button"
        class="button button-icon"
        title={label}
        aria-haspopup="menu"
        aria-expanded={isOpen}
        onMouseDown={holdFocus}
        onClick={() => (isOpen ? close() : setOpen(true))}
      >
        <Icon name={icon} />
        <span class="visually-hidden">{label}</span>
      </button>
      {isOpen && (
        <div
          ref={list}
          role="menu"
          aria-label={label}
          onKeyDown={onKey}
          onMouseDown={holdFocus}
          onFocusOut={({ relatedTarget }) => list.current?.contains(relatedTarget as Node) || setOpen(false)}
        >
          {items.map((item) => (
            <button
              type="button"
              role="menuitem"
              tabIndex={-1}
              onClick={() => {
                close();
                item.run();
              }}
            >
              <Icon name={item.icon} />
              {item.label}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
