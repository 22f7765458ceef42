"""The baseline: the MCP SDK's own server, with one tool that returns a dict. Run as `PORT RESULT_JSON`."""

import json
import sys
from typing import Any

from mcp.server.mcpserver import MCPServer

if __name__ == "__main__":
    server, result = MCPServer("bare", log_level="WARNING"), json.loads(sys.argv[2])

    @server.tool()
    async def get_leave(leave_id: str) -> dict[str, Any]:
        return dict(result)

    server.run("streamable-http", host="127.0.0.1", port=int(sys.argv[1]))
