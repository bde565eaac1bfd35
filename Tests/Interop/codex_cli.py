"""The real Codex CLI, and a scripted model for it on loopback."""

import json
from importlib.metadata import distribution

from model_server import serve

PROGRAM = str(distribution("openai-codex-cli-bin").locate_file("codex_cli_bin/bin/codex"))
# These point Codex at the scripted model, keep it off the network, and record that the user trusts the checkout.
# Its background server would outlive the test and look for updates, so Codex may not start that by itself.
SETTINGS = """model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
web_search = "disabled"

[analytics]
enabled = false

[features]
plugins = false
apps = false
daemon_auto_start = false

[model_providers.scripted]
name = "scripted"
base_url = "{address}/v1"
wire_api = "responses"

[projects."{checkout}"]
trust_level = "trusted"
"""


class Conversation:
    """What the client has sent to the model in one request."""

    def __init__(self, items):
        self.text = json.dumps(items)
        self.results = [str(item["output"]) for item in items if item.get("type") == "function_call_output"]
        self.turn = len(self.results) + sum(item.get("role") == "assistant" for item in items)


class Model:
    """Answers each request with `script(conversation)`, which is a text or a list of (tool, arguments) calls."""

    def __init__(self, script):
        self.script = script
        self.requests = []
        self.address = serve(self.answer)

    def answer(self, request):
        if not request.get("tools"):
            return events("A side request.", "side")
        conversation = Conversation(request["input"])
        self.requests.append(conversation)
        return events(self.script(conversation), len(self.requests))

    def write_settings(self, home, checkout):
        (home / ".codex").mkdir()
        (home / ".codex/config.toml").write_text(SETTINGS.format(address=self.address, checkout=checkout))


def events(answer, tag):
    response = {"id": f"response_{tag}"}
    yield {"type": "response.created", "response": response}
    if isinstance(answer, str):
        items = [{"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": answer}]}]
    else:
        items = [call(*step, f"call_{tag}_{index}") for index, step in enumerate(answer)]
    for item in items:
        yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": response}


def call(tool, arguments, call_id):
    """Takes a tool's name as hooks see it, such as `mcp__transit__claim_task` or `exec_command`."""
    namespace, _, name = tool.rpartition("__")
    item = {"type": "function_call", "call_id": call_id, "name": name, "arguments": json.dumps(arguments)}
    return {**item, "namespace": namespace} if namespace else item
