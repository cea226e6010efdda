"""The `gridtally` command of a wheel: it becomes the program that the wheel holds."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    program = Path(__file__).with_name("bin") / "gridtally"
    if not program.exists():
        sys.exit(
            "gridtally: this package was built without the program, for lack of CLI11, cpp-httplib "
            "or minizip; install those, and then the package again"
        )
    # Python ignores these, and the program would inherit that.
    for number in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(number, signal.SIG_DFL)
    os.execv(program, [str(program), *sys.argv[1:]])
