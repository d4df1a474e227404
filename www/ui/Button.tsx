import { Icon, type IconName } from './Icon.tsx';

interface Props {
  label: string;
  onClick: () => void;
  icon?: IconName;
  /** `icon` shows no text. `quiet` has no border. */
  look?: 'primary' | 'outlined' | 'quiet' | 'icon';
  hint?: string;
  disabled?: boolean;
  pressed?: boolean;
}

/** A disabled button keeps its focus, so that the keyboard is not lost at the last answer or step. */
export function Button({ label, onClick, icon, look = 'outlined', hint, disabled, pressed }: Props) {
  return (
    <button
      type="button"
      class={`button button-${look}`}
      title={hint ?? (look === 'icon' ? label : undefined)}
      aria-disabled={disabled || undefined}
      aria-pressed={pressed}
      onClick={() => disabled || onClick()}
    >
      {icon && <Icon name={icon} />}
      <span class={look === 'icon' ? 'visually-hidden' : 'button-label'}>{label}</span>
    </button>
  );
}
