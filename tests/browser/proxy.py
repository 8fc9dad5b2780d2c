"""A proxy on loopback that ends TLS, as one in front of a hosted Foundry or a service does."""

import asyncio
import ssl
import threading
from contextlib import contextmanager, suppress

import trustme


async def _pump(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
    writer.close()


@contextmanager
def tls_proxy(port):
    """Yields the port that it listens on."""
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("*.example").configure_cert(context)

    async def forward(reader, writer):
        with suppress(OSError, asyncio.CancelledError):
            inner_reader, inner_writer = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(_pump(reader, inner_writer), _pump(inner_reader, writer))

    def serve():
        with runner:
            runner.run(stopping.wait())

    runner, stopping = asyncio.Runner(loop_factory=asyncio.new_event_loop), asyncio.Event()
    loop = runner.get_loop()
    thread = threading.Thread(target=serve)
    thread.start()
    starting = asyncio.start_server(forward, "127.0.0.1", 0, ssl=context)
    server = asyncio.run_coroutine_threadsafe(starting, loop).result()
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        loop.call_soon_threadsafe(server.close)
        loop.call_soon_threadsafe(stopping.set)
        thread.join()
