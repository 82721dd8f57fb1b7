/** Something the host can mend. Its message names the cause and the fix, and no stack is shown. */
export class Problem extends Error {}
