import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button } from './Button.tsx';

interface Props {
  label: string;
  /** Of the button that takes the name. */
  action: string;
  initial: string;
  /** How much of `initial` typing replaces at first. */
  selected?: number;
  faultOf?: (name: string) => string | undefined;
  onName: (name: string) => void;
  onCancel: () => void;
}

/** Asks for a name, in place. Enter takes it, and Escape gives up. */
export function NameForm({ label, action, initial, selected, faultOf, onName, onCancel }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const faultId = useId();
  const [name, setName] = useState(initial);
  const [fault, setFault] = useState<string>();
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.setSelectionRange(0, selected ?? initial.length);
  }, []);
  const take = () => {
    const found = faultOf?.(name.trim());
    setFault(found);
    if (found) input.current?.focus();
    else onName(name.trim());
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    // Escape would also close the dialog that the form is in.
    event.preventDefault();
    if (event.key === 'Enter') take();
    else onCancel();
  };
  return (
    <div class="name-form">
      <label class="field">
        <span class="visually-hidden">{label}</span>
        <input
          ref={input}
          value={name}
          spellcheck={false}
          autocapitalize="off"
          aria-invalid={fault !== undefined}
          aria-describedby={fault && faultId}
          onInput={(event) => {
            setName(event.currentTarget.value);
            setFault(undefined);
          }}
          onKeyDown={onKey}
        />
      </label>
      <Button look="primary" label={action} onClick={take} />
      <Button look="icon" icon="close" label="Cancel" onClick={onCancel} />
      {fault && (
        <p id={faultId} role="alert">
          {fault}
        </p>
      )}
    </div>
  );
}
