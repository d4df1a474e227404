import type { ComponentChildren } from 'preact';

export interface Tab<Name> {
  name: Name;
  label: ComponentChildren;
  /** Something new is waiting there. */
  marked?: boolean;
}

interface Props<Name> {
  label: string;
  tabs: readonly Tab<Name>[];
  current: Name;
  onChange: (name: Name) => void;
  children: ComponentChildren;
}

export function Tabs<Name extends string>({ label, tabs, current, onChange, children }: Props<Name>) {
  const move = (event: KeyboardEvent) => {
    const index = tabs.findIndex((tab) => tab.name === current);
    const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    const tab = target === undefined ? undefined : tabs.at(target % tabs.length);
    if (!tab) return;
    event.preventDefault();
    onChange(tab.name);
    document.getElementById(`tab-${tab.name}`)?.focus();
  };
  return (
    <section class="tabs" aria-label={label}>
      <div class="tab-bar">
        <div role="tablist" aria-label={label}>
          {tabs.map(({ name, label, marked }) => (
            <button
              key={name}
              id={`tab-${name}`}
              type="button"
              role="tab"
              aria-selected={name === current}
              aria-controls="tab-panel"
              tabIndex={name === current ? 0 : -1}
              data-marked={marked || undefined}
              onClick={() => onChange(name)}
              onKeyDown={move}
            >
              {label}
            </button>
          ))}
        </div>
      </div>
      <div id="tab-panel" class="tab-panel" role="tabpanel" tabIndex={-1} aria-labelledby={`tab-${current}`}>
        {children}
      </div>
    </section>
  );
}
