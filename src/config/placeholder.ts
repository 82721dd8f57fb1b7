// Names in capitals only, so that the rest of a password with a $ in it is never quoted.
const PLACEHOLDERS = [
  // Shells and Compose, Railway's double braces, and Kubernetes' round brackets.
  /\$(?:\{+|\()\s*(?:[\w-]+\.)?([A-Z][A-Z\d_]+)\s*[}):]/,
  /\$([A-Z]+_[A-Z_]+|REDIS[A-Z]+|PASSWORD|TOKEN|HOME)\b/,
  /%([A-Z]+_[A-Z_]+)%/,
];

/** What to say if a setting's value seems to hold a variable that nothing has expanded. */
export function explainPlaceholder(setting: string, value = ''): string | undefined {
  const variable = PLACEHOLDERS.map((pattern) => pattern.exec(value)?.[1]).find(Boolean);
  return (
    variable &&
    `${setting} holds the variable ${variable} unexpanded, and Fours expands none. Write its value in its place.`
  );
}
