"""Lists and uses every tool, resource and prompt of `transit mcp` through the official SDK, in each of its modes."""

import asyncio
import json
import sys
import tempfile

from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client


async def exercise(binary, mode, home):
    server = StdioServerParameters(command=binary, args=["--home", home, "mcp"])
    async with Client(stdio_client(server), mode=mode) as client:
        listed = {tool.name for tool in (await client.list_tools()).tools}
        called = set()

        async def call(tool, **arguments):
            # The SDK checks each successful result against the tool's output schema.
            result = await client.call_tool(tool, arguments)
            assert not result.is_error, result
            assert json.loads(result.content[0].text) == result.structured_content
            called.add(tool)
            return result.structured_content

        assert (await call("create_project", name="Orbit", description="Phases"))["archived"] is False
        assert [row["name"] for row in (await call("query_projects"))["projects"]] == ["Orbit"]
        assert (await call("create_task", project="orbit", name="Retry", type="bug"))["displayId"] == 1
        assert (await call("update_task", displayId=1, description="Thrice"))["description"] == "Thrice"
        assert (await call("update_metadata", displayId=1, metadata={"git.branch": "b"}))["metadata"] == {
            "git.branch": "b"
        }
        assert (await call("add_comment", task={"displayId": 1}, content="Hello"))["isAgent"] is True
        assert (await call("respond", displayId=1, action="queue"))["status"] == "idea"
        assert (await call("claim_task"))["task"]["displayId"] == 1
        assert (await call("report_progress", displayId=1, activity="testing"))["replies"] == []
        assert (await call("ask_person", displayId=1, question="When?"))["displayId"] == 1
        assert (await call("wait_for_reply", displayId=1, seconds=1))["event"] == "timeout"
        assert (await call("update_task_status", displayId=1, status="done", ifStatus="in-progress"))[
            "status"
        ] == "done"
        assert (await call("query_tasks", status=["done"]))["total"] == 1
        assert (await call("query_tasks", displayId=1))["tasks"][0]["comments"][0]["content"] == "Hello"
        assert (await call("check_in"))["totals"]["finished"] == 1
        assert called == listed and len(listed) == 14, (called, listed)

        refused = await client.call_tool("update_task_status", {"displayId": 9, "status": "done"})
        assert refused.is_error and json.loads(refused.content[0].text)["error"] == "TASK_NOT_FOUND"

        resources = (await client.list_resources()).resources
        linked = {tool.meta["ui"]["resourceUri"] for tool in (await client.list_tools()).tools if tool.meta}
        assert {str(resource.uri) for resource in resources} == linked and len(linked) == 3, (resources, linked)
        for resource in resources:
            [page] = (await client.read_resource(resource.uri)).contents
            assert page.mime_type == "text/html;profile=mcp-app" and page.text.startswith("<!doctype html>")
        assert (await client.list_resource_templates()).resource_templates == []

        prompts = [prompt.name for prompt in (await client.list_prompts()).prompts]
        assert prompts == ["check-in", "next-task"], prompts
        for name in prompts:
            [message] = (await client.get_prompt(name, {"project": "Orbit"})).messages
            assert '{"project":"Orbit"}' in message.content.text
        print(f"{mode}: used {len(called)} tools, {len(resources)} resources and {len(prompts)} prompts")


for mode in ["auto", "legacy", "2026-07-28"]:
    with tempfile.TemporaryDirectory() as home:
        asyncio.run(asyncio.wait_for(exercise(sys.argv[1], mode, home), 120))
