/**
 * Bundled into a page's worker. While a set-up task or a simulated person is at work, the worker's
 * clock jumps from each timer to the next. A task then takes no real time to wait, and a busy
 * computer cannot upset what it measures. Scenes are still played in real time.
 */

/** A browser's timers go no faster, ms. */
const SHORTEST_TIMER_MS = 4;

export function fastForwardSetup(person) {
  const skipWhile = takeOverClock();
  const post = self.postMessage.bind(self);
  self.postMessage = (message, ...rest) => {
    const { type, task } = message;
    if (type === 'dock') skipWhile('task', task !== undefined && !task.prompt && !task.findings);
    post(message, ...rest);
  };
  const respond = person.respond.bind(person);
  person.respond = (id) => {
    skipWhile('person', true);
    return respond(id).finally(() => skipWhile('person', false));
  };
}

/** Returns a function that gives or takes back a reason to skip. */
function takeOverClock() {
  const realNow = performance.now.bind(performance);
  const { setTimeout: setReal, clearTimeout: clearReal } = self;
  const timers = new Map();
  const reasons = new Set();
  const { port1, port2 } = new MessageChannel();
  let [lastId, aheadMs, isStepping] = [0, 0, false];
  let frozenMs: number | undefined;

  const now = () => frozenMs ?? realNow() + aheadMs;
  const fire = (id) => {
    const { run } = timers.get(id);
    timers.delete(id);
    run();
  };
  /** Hands a timer to the clock that is in charge. */
  const schedule = (timer, id) => {
    clearReal(timer.real);
    if (frozenMs === undefined)
      timer.real = setReal(() => fire(id), Math.round(timer.dueMs - now()));
    else if (!isStepping) {
      isStepping = true;
      port2.postMessage(0);
    }
  };
  // One timer to a turn of the event loop, so that what each one starts has settled by the next.
  port1.onmessage = () => {
    isStepping = frozenMs !== undefined && timers.size > 0;
    if (!isStepping) return;
    port2.postMessage(0);
    const [[id, { dueMs }]] = [...timers].sort(([, a], [, b]) => a.dueMs - b.dueMs);
    frozenMs = Math.max(frozenMs, dueMs);
    fire(id);
  };

  performance.now = now;
  self.setTimeout = (run, ms = 0) => {
    const timer = { run, dueMs: now() + Math.max(ms, SHORTEST_TIMER_MS) };
    timers.set(++lastId, timer);
    schedule(timer, lastId);
    return lastId;
  };
  self.clearTimeout = (id) => {
    clearReal(timers.get(id)?.real);
    timers.delete(id);
  };
  return (reason, holds) => {
    if (holds) reasons.add(reason);
    else reasons.delete(reason);
    if (reasons.size > 0 === (frozenMs !== undefined)) return;
    aheadMs = now() - realNow();
    frozenMs = reasons.size > 0 ? now() : undefined;
    timers.forEach(schedule);
  };
}
