// The environment variables with the secrets that a run shares with the publication endpoint.

export const SIGNING_SECRET_ENV_NAME = "LOOPWRIGHT_PUBLICATION_SIGNING_SECRET";
export const AUTH_TOKEN_ENV_NAME = "LOOPWRIGHT_PUBLICATION_AUTH_TOKEN";
