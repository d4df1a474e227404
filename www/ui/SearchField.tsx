import type { ComponentChildren } from 'preact';
import { Icon } from './Icon.tsx';

interface Props {
  label: string;
  value: string;
  onInput: (text: string) => void;
  /** With Shift held, the direction is backwards. */
  onEnter: (direction: 1 | -1) => void;
  children?: ComponentChildren;
}

export function SearchField({ label, value, onInput, onEnter, children }: Props) {
  const enter = (event: KeyboardEvent) => {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    onEnter(event.shiftKey ? -1 : 1);
  };
  return (
    <div class="field search-field">
      <Icon name="search" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        spellcheck={false}
        onInput={(event) => onInput(event.currentTarget.value)}
        onKeyDown={enter}
      />
      {children}
    </div>
  );
}
