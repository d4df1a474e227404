import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from './Button.tsx';

interface Props {
  title: string;
  size: 'small' | 'large';
  onClose: () => void;
  /** Controls beside the title. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Dialog({ title, size, onClose, tools, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    const opener = document.activeElement;
    const closeOnBackdrop = (event: MouseEvent) => event.target === element && element?.close();
    element?.showModal();
    element?.addEventListener('mousedown', closeOnBackdrop);
    // What the dialog did may have given the focus a better place.
    const giveBack = () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body)
        opener.focus({ preventScroll: true });
    };
    return () => queueMicrotask(giveBack);
  }, []);
  return (
    <dialog ref={dialog} class={`dialog dialog-${size}`} aria-label={title} onClose={onClose}>
      <div class="dialog-head">
        <h2>{title}</h2>
        {tools}
        <Button look="icon" icon="close" label="Close" onClick={onClose} />
      </div>
      {children}
    </dialog>
  );
}
