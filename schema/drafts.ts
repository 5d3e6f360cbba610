/** A message that is being typed. */
export interface MessageDraft {
  chatId: string;
  text: string;
}
