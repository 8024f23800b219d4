"""The floor: a bare Bolt app that echoes."""

from tests.benchmarks.rivals.bolt import serve


async def echo(event, say):
    await say(event["text"])


if __name__ == "__main__":
    serve(echo)
