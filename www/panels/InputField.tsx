import type { Prompt } from 'hornbook/playground';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { giveInput } from '../state/search.ts';
import { Button } from '../ui/Button.tsx';
import { useFocusHandover } from './focus.ts';

interface Props {
  prompt: Prompt;
  /** The program's unfinished line, which is its own prompt. */
  asked: string;
  takesFocus: boolean;
}

export function InputField({ prompt, asked, takesFocus }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const row = useFocusHandover<HTMLDivElement>();
  useLayoutEffect(() => {
    if (takesFocus) field.current?.focus();
  }, [prompt, takesFocus]);
  const send = () => {
    if (!field.current) return;
    giveInput(`${field.current.value}\n`);
    field.current.value = '';
    field.current.focus();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const ends = event.ctrlKey && event.key === 'd' && field.current?.value === '';
    if (!ends && (event.key !== 'Enter' || event.isComposing)) return;
    event.preventDefault();
    if (ends) giveInput(null);
    else send();
  };
  return (
    <div ref={row} class="input-row">
      <div class="field">
        <label for="input-line">Input</label>
        <span id="input-prompt">{asked + prompt.text}</span>
        <input
          ref={field}
          type="text"
          id="input-line"
          aria-describedby="input-prompt"
          placeholder={prompt.wantsTerm ? 'a term, and then a dot' : undefined}
          spellcheck={false}
          autocomplete="off"
          autocapitalize="off"
          enterkeyhint="send"
          onKeyDown={onKeyDown}
        />
      </div>
      <Button label="Send" hint="Enter" onClick={send} />
      <Button look="quiet" label="End input" hint="Ctrl + D" onClick={() => giveInput(null)} />
    </div>
  );
}
