"""Serve the explorer on the loopback interface."""

import getpass
import logging
import secrets
import signal
import socket
import threading
from collections.abc import Callable
from contextlib import suppress

from werkzeug.serving import make_server

from netspectra.errors import UserError
from netspectra.explorer.app import create_app
from netspectra.explorer.authentication import require_token
from netspectra.explorer.options import InitialView
from netspectra.explorer.scene import build_scene
from netspectra.explorer.workspace import Workspace

LOOPBACK_ADDRESS = "127.0.0.1"
STARTUP_MESSAGE = """\
The explorer is at

    http://{address}:{port}/?token={token}

From another machine, first open a tunnel there:

    ssh -N -L {port}:{address}:{port} {user}@{host}

Ctrl-C stops the server. Studies that it started keep running."""


def serve_explorer(
    workspace: Workspace, initial_view: InitialView, port: int, print_message: Callable[[str], None]
) -> None:
    """Serve the explorer until SIGINT or SIGTERM.

    Parameters
    ----------
    workspace
        Config, datasets and cache.
    initial_view
        Initial values of the controls.
    port
        TCP port, or 0 for an ephemeral port.
    print_message
        Called once with the start-up message, which contains the token.

    Raises
    ------
    UserError
        If `port` cannot be bound.
    """
    logging.getLogger("werkzeug").setLevel(logging.CRITICAL)  # The access log would contain the token.
    for signal_number in signal.SIGINT, signal.SIGTERM:
        # A shell's `&` ignores SIGINT. Snakemake would inherit that disposition and could not be cancelled.
        signal.signal(signal_number, signal.default_int_handler)
    try:
        listener = socket.create_server((LOOPBACK_ADDRESS, port))
    except OSError as error:
        raise UserError(f"Cannot listen on port {port}: {error.strerror}. Pass another --port.") from None
    token, port = secrets.token_hex(24), listener.getsockname()[1]
    application = require_token(create_app(workspace, initial_view).server, token)
    server = make_server(LOOPBACK_ADDRESS, port, application, threaded=True, fd=listener.fileno())
    print_message(
        STARTUP_MESSAGE.format(
            address=LOOPBACK_ADDRESS,
            port=port,
            token=token,
            user=getpass.getuser(),
            host=socket.gethostname(),
        )
    )
    threading.Thread(target=_warm_cache, args=(workspace, initial_view), daemon=True).start()
    server.serve_forever()


def _warm_cache(workspace: Workspace, initial_view: InitialView) -> None:
    """Precompute the initial scene. Errors are suppressed here and reported when the page requests it."""
    with suppress(Exception):
        build_scene(workspace, vars(initial_view) | {"centre": "", "seed": 0, "clicked": []})
