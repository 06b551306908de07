import type { Command } from 'commander';
import { InputError, quote } from '../../core/errors.ts';

/** Whoever gives two of these expects both files to count, so the result would be a wrong one. */
const ONLY_ONCE = new Map([
  ['--config', 'put the parameters in one file, or add them with --set'],
  ['--input', 'put the columns in one file'],
]);

/**
 * Watches a command's flags that take one value. Returns a list that fills with warnings as the
 * arguments are read. The last value wins, since a script may override its own defaults that way.
 */
export function watchRepeats(command: Command): string[] {
  const warnings: string[] = [];
  // A flag with a parser of its own collects its values.
  for (const option of command.options.filter(({ required, parseArg }) => required && !parseArg)) {
    const flag = `--${option.name()}`;
    let earlier: string | undefined;
    command.on(`option:${option.name()}`, (value: string) => {
      if (earlier !== undefined && earlier !== value) {
        const twice = `${flag} is given twice, as ${quote(earlier)} and ${quote(value)}`;
        const advice = ONLY_ONCE.get(flag);
        if (advice) throw new InputError(`${twice}, but takes one file; ${advice}`);
        warnings.push(`${twice}; the later one counts`);
      }
      earlier = value;
    });
  }
  return warnings;
}
