import type { JSX } from 'preact';
import type { Parts } from '../shell/page.ts';

export function NoticeAlert({ notice }: Parts<'notice'>): JSX.Element | null {
  if (!notice.text) return null;
  return (
    <p class="alert" role="alert">
      <span>{notice.text}</span>
      <button onClick={() => notice.dismiss()}>Dismiss</button>
    </p>
  );
}
