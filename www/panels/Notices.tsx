import { dismiss, type Notice, notices } from '../state/notices.ts';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';

function Toast({ notice }: { notice: Notice }) {
  const { tone, text, action } = notice;
  const act = () => {
    dismiss(notice);
    action?.run();
  };
  return (
    <div class={`notice notice-${tone}`} role={tone === 'problem' ? 'alert' : undefined}>
      <Icon name={tone === 'problem' ? 'alert' : 'info'} />
      <p>{text}</p>
      {action && <Button label={action.label} onClick={act} />}
      <Button look="icon" icon="close" label="Dismiss" onClick={() => dismiss(notice)} />
    </div>
  );
}

export function Notices() {
  return (
    <section class="notices" aria-label="Messages" aria-live="polite">
      {notices.value.map((notice) => (
        <Toast key={notice.text} notice={notice} />
      ))}
    </section>
  );
}
