import { Command, CommanderError } from 'commander';
import { InputError, messageOf, unknownName } from '../core/errors.ts';
import { RIG_PARAMS } from '../core/rig.ts';
import { CHECKED_LABS } from '../analysis/grading/task-list.ts';
import { SCENE_NAMES } from '../scenes/index.ts';
import { DEVICE_HELP } from '../runtime/node/device-names.ts';
import { DEFAULT_PORT } from './server/local-host.ts';
import { ReaderGone } from './files/output-file.ts';
import { watchRepeats } from './flags/repeats.ts';
import { printError, warn } from './terminal/output.ts';
import { collect } from './flags/settings.ts';
import { VERSION } from '../core/version.ts';

const BAD_INPUT = 2;
const STUDY_HELP = 'a study for the page, with its scene and tracks; repeats';
const TRAJECTORIES_HELP = "write the trials' trajectories as CSV, if the study keeps them";
const UNPACK_HELP = 'write the study, and the source of its scene, as files';
const SCENE_HELP = `${SCENE_NAMES.join(', ')}, or a .ts or .js file`;
const PORT_HELP = 'such as /dev/ttyUSB0 or COM3 (default: the only USB serial port)';
const DASH_HELP = '; - is standard output';
const JSON_HELP = 'print one JSON object';

/** Runs the command line, and returns the exit code. */
export async function runProgram(args: readonly string[]): Promise<number> {
  let exitCode = 0;
  /** A command's code loads only when it runs. It may return an exit code. */
  const command =
    <Args extends unknown[]>(load: () => Promise<(...args: Args) => unknown>) =>
    async (...args: Args): Promise<void> => {
      const result = await (await load())(...args);
      if (typeof result === 'number') exitCode = result;
    };
  const program = new Command('tactum')
    .description('Force-feedback simulations, in a browser and headless.')
    .version(VERSION)
    .exitOverride()
    .configureOutput({
      outputError: (text) => {
        printError(
          text
            .replace(/^error: /, '')
            .trim()
            .replaceAll('\n', ' '),
        );
      },
    });

  program
    .command('serve', { isDefault: true })
    .description('serve the page on this computer, and print its address')
    .argument('[scene]', `${SCENE_HELP}, which reloads when it is saved`)
    .option('--port <n>', `0 picks a free one (default: ${DEFAULT_PORT})`)
    .option('--device <name>', `run the engine here, on: ${DEVICE_HELP}`, collect)
    .option('--study <file>', STUDY_HELP, collect)
    .action(command(async () => (await import('./commands/serve.ts')).serve));

  program
    .command('run')
    .description('run a scene headless')
    .argument('<scene>', SCENE_HELP)
    .option('--seconds <s>', "simulated length (default: the input's, or 30)")
    .option('--seed <n>', 'the same seed and input give the same bytes', '1')
    .option('--config <file.json>', 'scene parameters')
    .option('--set <name=value>', 'a scene parameter; repeats, and wins over --config', collect)
    .option('--device <name>', `${DEVICE_HELP} (default: sim)`, collect)
    .option('--rig <name=value>', `${Object.keys(RIG_PARAMS).join(', ')}; repeats`, collect)
    .option('--input <file.csv>', 'where the hand wants to be (default: the autopilot plays)')
    .option('--csv <file>', `write a row for every tick${DASH_HELP}`)
    .option('--record <file.mcap>', 'write a recording, for replay, the page or Foxglove')
    .option('--realtime', 'pace a simulated device by the clock')
    .option('--json', JSON_HELP)
    .action(command(async () => (await import('./commands/run.ts')).run));

  program
    .command('new')
    .description('write a project: a scene, its types, a test and a README')
    .argument('<folder>')
    .option('--from <scene>', `copy an example, or one of: ${SCENE_NAMES.join(', ')}`)
    .option('--json', JSON_HELP)
    .action(command(async () => (await import('./commands/new.ts')).newProject));

  program
    .command('bridge')
    .description('serve a device to a program in another language, such as Python')
    .option('--device <name>', `${DEVICE_HELP} (default: sim)`, collect)
    .option('--rig <name=value>', `${Object.keys(RIG_PARAMS).join(', ')}; repeats`, collect)
    .option('--port <n>', '0 picks a free one', '0')
    .option('--json', JSON_HELP)
    .action(command(async () => (await import('./commands/bridge.ts')).bridge));

  program
    .command('replay')
    .description('re-simulate a recording, and name the first tick that differs')
    .argument('<file.mcap>', 'from "run --record", or from the page')
    .option('--scene <file>', 'the .ts or .js file of a scene that is not built in')
    .option('--csv <file>', `write the recorded row of every tick${DASH_HELP}`)
    .option('--json', JSON_HELP)
    .action(command(async () => (await import('./commands/replay.ts')).replay));

  program
    .command('params')
    .description("list a scene's parameters")
    .argument('<scene>', SCENE_HELP)
    .option('--json', JSON_HELP)
    .action(command(async () => (await import('./commands/params.ts')).params));

  program
    .command('check')
    .description("check answers to a lab against its law; with no file, print the lab's task")
    .argument('<lab>', CHECKED_LABS.join(', '))
    .argument('[file...]', 'scene files, or folders of them')
    .option('--set <name=value>', "one of the task's values; repeats", collect)
    .option('--starter', 'print a scene file to start from')
    .option('--timeout <s>', 'the processor time that an answer may take', '5')
    .option('--csv <file>', `write a row for every answer${DASH_HELP}`)
    .option('--json', JSON_HELP)
    .action(command(async () => (await import('./commands/check.ts')).check));

  program
    .command('track')
    .description('read a track, and report its length and whether it is closed')
    .argument('<file...>', 'CSV, GeoJSON (FILE#NAME picks a circuit), a map, or a picture and mask')
    .option('--json', JSON_HELP)
    .action(command(async () => (await import('./commands/track.ts')).track));

  program
    .command('mesh')
    .description('read a mesh, and report its triangles, area and box')
    .argument('<file>', 'OBJ, STL, PLY, glTF or GLB')
    .option('--json', JSON_HELP)
    .action(command(async () => (await import('./commands/mesh.ts')).mesh));

  program
    .command('stability')
    .description('find the stiffest stable wall or spring on the simulated device')
    .option('--loop <name>', 'where a wall is rendered: board (the default), host or frame')
    .option('--linear', 'a two-sided spring with no friction, noise, steps, filter or force limit')
    .option('--set <name=value>', 'mass, damping, period, delay, virtualDamping; repeats', collect)
    .option('--json', JSON_HELP)
    .action(command(async () => (await import('./commands/stability.ts')).stability));

  program
    .command('study')
    .description('check and print a study, or pilot it on simulated participants')
    .argument('<name>', 'a JSON or YAML file, or a built-in study, such as stiffness-jnd')
    .option('--simulate', 'run it on a simulated participant')
    .option('--participants <n>', 'how many to simulate (default: 1)')
    .option('--seed <n>', 'the same seed gives the same bytes (default: 1)')
    .option(
      '--set <name=value>',
      'weber, wobble, ratingShift or a scene parameter; repeats',
      collect,
    )
    .option('--csv <file>', `write a row for every observation${DASH_HELP}`)
    .option('--trajectories <file>', TRAJECTORIES_HELP)
    .option('--unpack <folder>', UNPACK_HELP)
    .option('--json', JSON_HELP)
    .action(command(async () => (await import('./commands/study.ts')).study));

  program
    .command('results')
    .description("merge a study's exported results, and summarise them")
    .argument('<file.json...>', 'from the page, or from tactum study --json')
    .option('--unflagged', 'leave every trial that has a flag out of the summary')
    .option('--csv <file>', `write a row for every observation${DASH_HELP}`)
    .option('--trajectories <file>', TRAJECTORIES_HELP)
    .option('--unpack <folder>', UNPACK_HELP)
    .option('--json', JSON_HELP)
    .action(command(async () => (await import('./commands/study.ts')).results));

  program
    .command('qualify')
    .description('measure how a scene and a rig behave, and write a report')
    .argument('<scene>', SCENE_HELP)
    .option(
      '--out <file.html>',
      `the report (default: SCENE-qualification.html, numbered)${DASH_HELP}`,
    )
    .option('--baseline <file>', 'an earlier report, HTML or JSON, to measure drift against')
    .option('--recording <file.mcap>', 'list the moments that were marked as feeling wrong')
    .option('--load <name>', 'what to raise until it is unstable: a parameter, or gain')
    .option('--repeats <n>', 'how often the motion is made', '5')
    .option('--seconds <s>', "the motion's length (default: the input's, or 8)")
    .option('--input <file.csv>', "the motion (default: the autopilot's)")
    .option('--seed <n>', 'the same seed gives the same simulated figures', '1')
    .option('--config <file.json>', 'scene parameters')
    .option('--set <name=value>', 'a scene parameter; repeats, and wins over --config', collect)
    .option('--device <name>', `${DEVICE_HELP} (default: sim)`, collect)
    .option('--rig <name=value>', `${Object.keys(RIG_PARAMS).join(', ')}; repeats`, collect)
    .option('--json', JSON_HELP)
    .action(command(async () => (await import('./commands/qualify.ts')).qualify));

  program
    .command('flash')
    .description("put Tactum's firmware on a Hapkit")
    .argument('[port]', PORT_HELP)
    .option('--yes', 'replace a sketch without asking')
    .option('--json', JSON_HELP)
    .action(command(async () => (await import('./commands/flash.ts')).flash));

  program
    .command('calibrate')
    .description('measure a Hapkit step by step, and store the result on it')
    .argument('[port]', PORT_HELP)
    .option('--answer <id=text>', 'answers one question, such as kit=hapkit-3; repeats', collect)
    .option('--json', JSON_HELP)
    .action(command(async () => (await import('./commands/calibrate.ts')).calibrate));

  program
    .command('doctor')
    .description('find out what is wrong with a Hapkit, or a board with the Arduino library')
    .argument('[port]', PORT_HELP)
    .option('--json', JSON_HELP)
    .action(command(async () => (await import('./commands/doctor.ts')).doctor));

  program
    .command('identify')
    .description("measure a Hapkit's mass, damping, friction and delay, for a simulated twin")
    .argument('[port]', PORT_HELP)
    .option('--json', JSON_HELP)
    .action(command(async () => (await import('./commands/identify.ts')).identify));

  program
    .command('arduino')
    .description('write the library for a board of your own, as a zip for the Arduino IDE')
    .option('--out <file.zip>', `where to write it${DASH_HELP}`, 'Tactum.zip')
    .option('--json', JSON_HELP)
    .action(command(async () => (await import('./commands/arduino.ts')).arduino));

  program
    .command('conform')
    .description('run the conformance suite on a driver of your own')
    .argument('<mock>', 'a .ts or .js file that exports a mock of the device')
    .option('--only <text>', 'run only the checks whose names hold this text')
    .option('--json', JSON_HELP)
    .action(command(async () => (await import('./commands/conform.ts')).conform));

  program
    .command('export')
    .description('write the page as a static site, which also works offline')
    .argument('<folder>')
    .option('--scene <file>', 'a .ts or .js scene of your own, which the site opens on')
    .option('--study <file>', STUDY_HELP, collect)
    .option('--json', JSON_HELP)
    .action(command(async () => (await import('./commands/export.ts')).exportSite));

  try {
    // The default command would otherwise take a mistyped one for an argument.
    const commands = [...program.commands.map((each) => each.name()), 'help'];
    if (args.length > 0 && !args[0].startsWith('-') && !commands.includes(args[0])) {
      throw new InputError(unknownName('command', args[0], commands));
    }
    const repeats = program.commands.map(watchRepeats);
    await program.parseAsync(args, { from: 'user' });
    // Only now, so that a refusal is the one message.
    repeats.flat().forEach(warn);
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT;
    if (error instanceof ReaderGone) return 0;
    printError(messageOf(error));
    return error instanceof InputError ? BAD_INPUT : 1;
  }
}
