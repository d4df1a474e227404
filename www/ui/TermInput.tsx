interface Props {
  label: string;
  placeholder: string;
  value: string;
  onInput: (text: string) => void;
  onEnter: () => void;
}

export function TermInput({ label, placeholder, value, onInput, onEnter }: Props) {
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
        onKeyDown={(event) => event.key === 'Enter' && !event.isComposing && onEnter()}
      />
    </label>
  );
}
