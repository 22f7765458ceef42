"""Search, file and answer an elicitation with the 1.x Python SDK. Arguments: the address and a token."""

import asyncio
import json
import sys

import httpx
from mcp import ClientSession, types
from mcp.client.streamable_http import streamable_http_client


async def main(url, token):
    asked = []

    async def accept(context, params):
        asked.append(params.message)
        return types.ElicitResult(action="accept", content={"confirm": True})

    async with (
        httpx.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=60) as http,
        streamable_http_client(url, http_client=http) as (read, write, _session_id),
        ClientSession(read, write, elicitation_callback=accept) as session,
    ):
        version = (await session.initialize()).protocolVersion

        async def call(name, **arguments):
            return (await session.call_tool(name, arguments)).structuredContent

        found = await call("search_leaves", status="draft")
        draft = await call("create_leave", leave_type="annual", start="2026-12-18", part="afternoon")
        submitted = await call("update_leave_status", leave_id=draft["leave_id"], status="submitted")
        withdrawn = await call("withdraw_leave", leave_id=draft["leave_id"])
    steps = {"found": found, "draft": draft, "submitted": submitted, "withdrawn": withdrawn}
    print(json.dumps({"version": version, "asked": asked, **steps}))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
