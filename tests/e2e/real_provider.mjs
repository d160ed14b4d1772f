// npm's oidc-provider, with a login page that takes any name. Its argument is gavel's redirect address.
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

const server = createServer().listen(0, "127.0.0.1");
await once(server, "listening");
// To a browser this is another site than gavel's 127.0.0.1, so SameSite applies.
const issuer = `http://localhost:${server.address().port}`;

const provider = new Provider(issuer, {
  clients: [{ client_id: "gavel", client_secret: "the secret: 100% +/", redirect_uris: [process.argv[2]] }],
  jwks: { keys: [generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" })] },
  cookies: { keys: ["only for this test"] },
  pkce: { required: () => true },
  claims: { email: ["email", "email_verified"], profile: ["name"] },
  features: { devInteractions: { enabled: false } },
  findAccount: (_, accountId) => ({
    accountId,
    claims: () => ({ sub: accountId, email: `${accountId}@school.example`, email_verified: true }),
  }),
  renderError: (context, error) => { context.body = error; },
});

async function interact(request, response) {
  const { prompt, session, params } = await provider.interactionDetails(request, response);
  if (prompt.name === "consent") {
    const grant = new provider.Grant({ accountId: session.accountId, clientId: params.client_id });
    grant.addOIDCScope(params.scope);
    await provider.interactionFinished(request, response, { consent: { grantId: await grant.save() } });
  } else if (request.method === "POST") {
    const accountId = new URLSearchParams(await text(request)).get("who");
    await provider.interactionFinished(request, response, { login: { accountId } });
  } else {
    response.setHeader("Content-Type", "text/html");
    response.end('<link rel="icon" href="data:,"><main><form method="post"><input name="who"><button id="enter">Enter</button></form></main>');
  }
}

const answer = provider.callback();
server.on("request", (request, response) => (request.url.startsWith("/interaction/") ? interact : answer)(request, response));
console.log(`issuer ${issuer}`);
