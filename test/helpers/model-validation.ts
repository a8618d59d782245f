interface RequestItem {
  type?: string;
  role?: string;
  content?: RequestItem[] | string | null;
}

interface RequestBody {
  model: string;
  thinking?: { type: string };
  messages?: RequestItem[];
  input?: RequestItem[];
}

/** Returns the message of a real provider's 400 response to the request body `text`, or null if it is valid. */
export function getRequestError(text: string): string | null {
  const { model, thinking, messages = [], input = [] } = JSON.parse(text) as RequestBody;
  if (model.startsWith("glm-5.3") && thinking?.type === "disabled")
    return "This model always engages in thinking and cannot be disabled; please use low, high, or max";
  if (messages.some(({ content }) => Array.isArray(content) && content.at(-1)?.type === "thinking"))
    return "The final block in an assistant message cannot be `thinking`.";
  if (input.some(({ type }, index) => type === "reasoning" && input[index + 1]?.role === "user"))
    return "Item 'rs_1' of type 'reasoning' was provided without its required following item.";
  return null;
}
