// A real OpenID provider. Its development sign-in takes any name, which here is the mail address.
import Provider from "oidc-provider";

const [port, callback] = process.argv.slice(2);
const provider = new Provider(`http://127.0.0.1:${port}`, {
  clients: [{ client_id: "leave", client_secret: "secret", redirect_uris: [callback] }],
  claims: { email: ["email", "email_verified"] },
  pkce: { required: () => true },
  findAccount: (context, sub) => ({
    accountId: sub,
    claims: () => ({ sub, email: sub, email_verified: !sub.startsWith("admin") }),
  }),
});
provider.listen(port, "127.0.0.1");
