/** Shows a step's name on a terminal while it runs, and then erases it. A pipe gets nothing. */
export async function withProgress<Result>(
  step: string,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  const output = process.stderr;
  if (!output.isTTY) return work();
  output.write(`${step}…`);
  try {
    return await work();
  } finally {
    output.cursorTo(0);
    output.clearLine(1);
  }
}
