/**
 * Returns an error message if credentials must not be sent to the URL `text`, or null. The message never
 * quotes the URL, which may contain a credential.
 */
export function validateEndpointUrl(text: string): string | null {
  const url = URL.parse(text);
  if (!url || /\s/.test(text)) return "This is not a URL. Use a URL such as https://example.com/path.";
  if (url.username || url.password)
    return "A URL must not contain credentials. Bind them in `credentialBindings`.";
  if (/[?#]/.test(text)) return "A URL must not have a query string or a fragment. Remove that part.";
  const isLoopback = /^http:\/\/(127\.0\.0\.1|\[::1\]):\d+(\/|$)/.test(text);
  return url.protocol === "https:" || isLoopback
    ? null
    : "Use https://, or http://127.0.0.1:<port> or http://[::1]:<port>.";
}
