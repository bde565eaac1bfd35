"""The real Claude Code, and a scripted model for it on loopback."""

import json
from importlib.metadata import distribution
from uuid import uuid4

from model_server import serve

PROGRAM = str(distribution("claude-agent-sdk").locate_file("claude_agent_sdk/_bundled/claude"))


def text_of(content):
    """Returns the text in a message or a tool's result, which is either a string or a list of blocks."""
    if isinstance(content, str):
        return content
    return "\n".join(block.get("text", "") + text_of(block.get("content", "")) for block in content)


class Conversation:
    """What the client has sent to the model in one request."""

    def __init__(self, messages):
        blocks = [block for message in messages if isinstance(message["content"], list) for block in message["content"]]
        self.prompt = text_of(messages[0]["content"])
        self.text = "\n".join(text_of(message["content"]) for message in messages)
        self.results = [text_of(block.get("content", "")) for block in blocks if block["type"] == "tool_result"]
        self.turn = sum(message["role"] == "assistant" for message in messages)


class Model:
    """Answers each request with `script(conversation)`, which is a text or a list of (tool, arguments) calls."""

    def __init__(self, script):
        self.script = script
        self.requests = []
        self.address = serve(self.answer)

    def answer(self, request):
        if not request.get("tools"):
            return events("A side request.", uuid4().hex)
        conversation = Conversation(request["messages"])
        self.requests.append(conversation)
        return events(self.script(conversation), uuid4().hex)

    def environment(self):
        return {
            "ANTHROPIC_BASE_URL": self.address,
            "ANTHROPIC_AUTH_TOKEN": "scripted",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
        }


def events(answer, tag):
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{tag}", "type": "message", "role": "assistant", "model": "scripted", "content": []}
    yield {"type": "message_start", "message": {**message, "usage": usage}}
    if isinstance(answer, str):
        blocks = [({"type": "text", "text": ""}, {"type": "text_delta", "text": answer})]
    else:
        blocks = [
            (
                {"type": "tool_use", "id": f"toolu_{tag}_{index}", "name": name, "input": {}},
                {"type": "input_json_delta", "partial_json": json.dumps(arguments)},
            )
            for index, (name, arguments) in enumerate(answer)
        ]
    for index, (start, delta) in enumerate(blocks):
        yield {"type": "content_block_start", "index": index, "content_block": start}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    reason = "end_turn" if isinstance(answer, str) else "tool_use"
    yield {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage}
    yield {"type": "message_stop"}


def finish_first_run(home, checkout):
    """Records what a user answers when Claude Code first starts: a theme, and that they trust the checkout."""
    answers = {
        "hasCompletedOnboarding": True,
        "theme": "dark",
        "projects": {str(checkout): {"hasTrustDialogAccepted": True}},
    }
    (home / ".claude.json").write_text(json.dumps(answers))
