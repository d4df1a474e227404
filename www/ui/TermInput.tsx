interface Props {
  label: string;
  placeholder: string;
  value: string;
  onInput: (text: string) => void;
  onEnter: () => void;
  /** For the up (-1) and down arrows. */
  onRecall?: (direction: -1 | 1) => void;
}

export function TermInput({ label, placeholder, value, onInput, onEnter, onRecall }: Props) {
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.isComposing) return;
    if (event.key === 'Enter') onEnter();
    const direction = ({ ArrowUp: -1, ArrowDown: 1 } as const)[event.key];
    if (!direction || !onRecall) return;
    event.preventDefault();
    onRecall(direction);
  };
  return (
    <label class="field term-input">
      <span>{label}</span>
      <input
        type="text"
        value={value}
        placeholder={placeholder}
        spellcheck={false}
        autocomplete="off"
        autocapitalize="off"
        enterkeyhint="go"
        onInput={(event) => onInput(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
    </label>
  );
}
