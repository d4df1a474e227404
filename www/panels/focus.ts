// The goal box is where the keyboard goes when it has nowhere else to be.
import { useLayoutEffect, useRef } from 'preact/hooks';
import { goal } from '../state/workspace.ts';

/** The goal stays for another run, and yet the next one can be typed straight over it. */
export function selectGoal(): void {
  const input = document.querySelector<HTMLInputElement>('.goal-bar input');
  if (!input) return;
  input.value = goal.peek();
  input.focus({ preventScroll: true });
  input.select();
}

/** For an element that may go while the keyboard is in it. */
export function useFocusHandover<Holder extends HTMLElement>() {
  const holder = useRef<Holder>(null);
  useLayoutEffect(() => {
    const element = holder.current;
    return () => {
      if (element?.querySelector(':focus-visible')) selectGoal();
    };
  }, []);
  return holder;
}
