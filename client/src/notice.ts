/** A notification makes a link of `[label](target)`, commands included, and a file's name may be written so. */
export function asText(message: string): string {
  return message.replaceAll("](", "] (");
}
