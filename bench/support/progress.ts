/** On standard error, so that standard output is only the report. */
export function progress(text: string): void {
  console.error(`[${process.uptime().toFixed(0).padStart(3)} s] ${text}`);
}
