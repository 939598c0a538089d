import { CommandLine } from './command-line';
import { test as base } from './lived-in-home';

/** Adds `cli`: the command line on the lived-in `home`. Gateways that it starts end with the test. */
export const test = base.extend<{ cli: CommandLine }>({
  async cli({ sandbox, home }, use) {
    const cli = new CommandLine(sandbox, home.dir);
    await use(cli);
    await cli.close();
  },
});
