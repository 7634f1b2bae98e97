"""The Python client's driver, as drivers.py describes it. It starts often, so it imports little."""

import asyncio
import struct
import sys

import msgpack


def without_envelope(reply):
    """A reply from the wire as a driver writes it."""
    body = {key: value for key, value in reply.items() if key not in ("id", "ok")}
    if "replies" in body:
        body["replies"] = [without_envelope(part) for part in body["replies"]]
    return body


async def drive_python(endpoint, deadline, resend_after):
    from layoutenv import LayoutEnv, LayoutEnvError

    async def answer(request):
        try:
            return without_envelope(await env.request(request.pop("op"), **request))
        except LayoutEnvError as error:
            fields = ("code", "message", "retryable", "step")
            return {"error": {name: getattr(error, name) for name in fields}}

    env = LayoutEnv(endpoint, timeout=int(deadline) / 1000, resend_after=int(resend_after) / 1000)
    while size := sys.stdin.buffer.read(4):
        requests = msgpack.unpackb(sys.stdin.buffer.read(*struct.unpack("=I", size)))
        sys.stdout.buffer.write(msgpack.packb(await asyncio.gather(*map(answer, requests))))
        sys.stdout.buffer.flush()
    await env.close()


if __name__ == "__main__":
    asyncio.run(drive_python(*sys.argv[1:]))
