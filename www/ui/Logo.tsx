/** A hornbook, the paddle from which children learnt to read, bearing the sign for "proves". */
export function Logo() {
  return (
    <svg class="logo" viewBox="0 0 32 32" aria-hidden="true">
      <path d="M9 2h14a4 4 0 0 1 4 4v13a4 4 0 0 1-4 4h-4v5a3 3 0 0 1-6 0v-5H9a4 4 0 0 1-4-4V6a4 4 0 0 1 4-4z" />
      <path d="M12 7.5v10M12 12.5h9" />
    </svg>
  );
}
