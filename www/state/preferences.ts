import { effect, type Signal, signal } from '@preact/signals';

/** `?embed`: the compact form for an iframe. It stores nothing. */
export const embedded = new URLSearchParams(location.search).has('embed');

function stored(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(key) ?? 'null');
  } catch {
    return null;
  }
}

/** A setting that outlives the visit, where storage allows. */
function remembered<T extends string | number | boolean>(name: string, initial: T): Signal<T> {
  const key = `hornbook.setting.${name}`;
  const found = embedded ? null : stored(key);
  const setting = signal(typeof found === typeof initial ? (found as T) : initial);
  effect(() => {
    const { value } = setting;
    if (embedded) return;
    try {
      if (value === initial) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(value));
    } catch {
      // The setting still holds for this visit.
    }
  });
  return setting;
}

export const editorShare = remembered<number>('editor-share', embedded ? 45 : 41);
export const answerShare = remembered<number>('answer-share', 54);
export const aboutOpen = remembered<boolean>('about-open', innerWidth > 860 && innerHeight > 700);

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const systemTheme = signal(systemIsDark.matches ? 'dark' : 'light');
systemIsDark.addEventListener('change', ({ matches }) => {
  systemTheme.value = matches ? 'dark' : 'light';
});
const chosenTheme = remembered<string>('theme', 'system');

export const isDark = () => (chosenTheme.value === 'system' ? systemTheme : chosenTheme).value === 'dark';

/** Choosing the system's theme goes back to following the system. */
export function toggleTheme(): void {
  const next = isDark() ? 'light' : 'dark';
  chosenTheme.value = next === systemTheme.value ? 'system' : next;
}

effect(() => {
  document.documentElement.dataset.theme = chosenTheme.value;
});
