"""The least that a live table can do: one durable commit, one template for each role, and a broadcast."""

import asyncio
import socket
import sqlite3
import sys

import jinja2
import uvicorn
from sse_starlette import EventSourceResponse
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

CARD = jinja2.Template(
    "<article><h3>{{ name }}</h3>{% for score, value in scores.items() %}"
    "<p>{{ score }} <b>{{ value }}</b></p>{% endfor %}{% if gm %}<button>Hit</button>{% endif %}</article>",
    autoescape=True,
)


def main(path):
    db = sqlite3.connect(path, isolation_level=None)
    db.execute("CREATE TABLE log (id INTEGER PRIMARY KEY, entry TEXT)")
    pages = {"gm": [], "player": []}

    async def events(request):
        async def stream():
            queue = asyncio.Queue()
            pages[request.path_params["role"]].append(queue)
            yield b"data: ready\n\n"
            while True:
                yield await queue.get()

        return EventSourceResponse(stream())

    async def act(request):
        number = db.execute("INSERT INTO log (entry) VALUES (?)", [await request.body()]).lastrowid
        for role, queues in pages.items():
            html = CARD.render(name="Ada", scores={"Grit": number, "Brawn": 12}, gm=role == "gm")
            for queue in queues:
                queue.put_nowait(f"data: {html}\n\n".encode())
        return Response("done")

    app = Starlette(routes=[Route("/{role}/events", events), Route("/{role}/do/{_}", act, methods=["POST"])])
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(listener.getsockname()[1], flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="error")).run([listener])


if __name__ == "__main__":
    main(sys.argv[1])
