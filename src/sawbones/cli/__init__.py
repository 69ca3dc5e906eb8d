"""The `sawbones` command."""

import gc
import io
import sys
from collections.abc import Sequence

import click

from sawbones.cli.app import app
from sawbones.cli.grammar import usage_error
from sawbones.cli.session import Session
from sawbones.errors import BadFile, Invalid, Refused, SawbonesError


def run(arguments: Sequence[str] | None = None) -> int:
    """Run one command line, and give its exit status."""
    session = Session()
    try:
        return (
            app.main(arguments, "sawbones", obj=session, standalone_mode=False, windows_expand_args=False)
            or 0
        )
    except SawbonesError as error:
        session.complain(error)
        return 2 if isinstance(error, Invalid) else 1
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return 2
    except click.ClickException as error:
        session.complain(usage_error(error))
        return error.exit_code
    except click.Abort:
        session.complain(Refused("Stopped."))
        return 130
    except OSError as error:
        session.complain(BadFile(f"Cannot use {error.filename or 'the terminal'}: {error.strerror}."))
        return 1
    finally:
        session.close()


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    # What the imports made lives until the end. Frozen, no collection and no exit has to walk through it.
    gc.freeze()
    status = run()
    gc.freeze()
    sys.exit(status)
