/** The exit codes of a process that a signal ended. */
export const SIGNAL_CODES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;

/** Ctrl+\, Ctrl+Z and Ctrl+Break would also end or freeze a process with its motors on. */
export const STOP_CODES = { ...SIGNAL_CODES, SIGQUIT: 131, SIGTSTP: 148, SIGBREAK: 149 } as const;

/** As for SIGPIPE. A writer's process ends with it when the reader of its pipe has gone. */
export const PIPE_CLOSED_CODE = 141;
