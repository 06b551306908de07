import { useEffect, useState } from 'preact/hooks';
import type { TrialJob } from './map-worker.ts';

/** A slider or a held key starts no job until it has rested this long, ms. */
const REST_MS = 120;

/** The worker's replies so far. A new job ends the worker that does the old one. */
export function useTrials<Reply>(job: TrialJob): { replies: Reply[]; problem?: string } {
  const key = JSON.stringify(job);
  const [state, setState] = useState({ key, replies: [] as Reply[], problem: '' });
  useEffect(() => {
    let worker: Worker | undefined;
    const replies: Reply[] = [];
    const timer = setTimeout(() => {
      worker = new Worker(new URL('./map-worker.ts', import.meta.url), { type: 'module' });
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        replies.push(data);
        setState({ key, replies, problem: '' });
      };
      worker.onerror = ({ message }) => {
        setState({
          key,
          replies,
          problem: `The trials stopped: ${message || 'they did not load'}.`,
        });
      };
      worker.postMessage(job);
    }, REST_MS);
    return () => {
      clearTimeout(timer);
      worker?.terminate();
    };
  }, [key]);
  return state.key === key ? state : { replies: [] };
}
