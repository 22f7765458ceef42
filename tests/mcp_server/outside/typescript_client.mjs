// Search, file and answer an elicitation with the TypeScript SDK. Arguments: 1 or 2, the address and a token.
const [major, url, token] = process.argv.slice(2);
const about = { name: "typescript-test", version: "1" };
const capabilities = { elicitation: { form: {} } };
const options = { requestInit: { headers: { Authorization: `Bearer ${token}` } } };
const asked = [];

function accept(request) {
  asked.push(request.params.message);
  return { action: "accept", content: { confirm: true } };
}

async function firstGeneration() {
  const { Client } = await import("@modelcontextprotocol/sdk/client/index.js");
  const { StreamableHTTPClientTransport } = await import("@modelcontextprotocol/sdk/client/streamableHttp.js");
  const { ElicitRequestSchema } = await import("@modelcontextprotocol/sdk/types.js");
  const client = new Client(about, { capabilities });
  client.setRequestHandler(ElicitRequestSchema, accept);
  return [client, new StreamableHTTPClientTransport(new URL(url), options)];
}

async function secondGeneration() {
  const { Client, StreamableHTTPClientTransport } = await import("@modelcontextprotocol/client");
  const client = new Client(about, { capabilities, versionNegotiation: { mode: "auto" } });
  client.setRequestHandler("elicitation/create", accept);
  return [client, new StreamableHTTPClientTransport(new URL(url), options)];
}

const [client, transport] = await (major === "1" ? firstGeneration() : secondGeneration());
await client.connect(transport);
// With the list in hand, the client checks each result against its tool's output schema.
await client.listTools();
const call = async (name, args) => (await client.callTool({ name, arguments: args })).structuredContent;

const found = await call("search_leaves", { status: "draft" });
const draft = await call("create_leave", { leave_type: "annual", start: "2026-12-18", part: "afternoon" });
const submitted = await call("update_leave_status", { leave_id: draft.leave_id, status: "submitted" });
const withdrawn = await call("withdraw_leave", { leave_id: draft.leave_id });
console.log(JSON.stringify({ version: transport.protocolVersion, asked, found, draft, submitted, withdrawn }));
await client.close();
