#!/usr/bin/env python3
"""Run a command in the project's own environment, setting that up first if need be.

python3 run.py tag build --starter
python3 run.py pytest
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
LOCK = ROOT / "requirements.lock"


def install() -> None:
    """Make the environment match the lock file, unless it already does."""
    stamp = ENVIRONMENT / "installed"
    wanted = hashlib.sha256(LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing sensemill and its libraries in {ENVIRONMENT}. This is done once.", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True, clear=True, symlinks=os.name != "nt")
    pip = [SCRIPTS / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps"]
    if subprocess.call([*pip, "--requirement", LOCK, "--editable", ROOT], stdout=sys.stderr):
        sys.exit("The installation failed; pip's reason is above.")
    stamp.write_text(wanted)


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file runs on whatever Python the user has)
        sys.exit("sensemill needs Python 3.11 or later.")
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    install()
    os.environ["PATH"] = f"{SCRIPTS}{os.pathsep}{os.environ.get('PATH', '')}"
    try:
        process = subprocess.Popen([SCRIPTS / sys.argv[1], *sys.argv[2:]])
    except FileNotFoundError:
        sys.exit(f'There is no command "{sys.argv[1]}". Try harvest, tag or pytest.')
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the command's to handle
    return process.wait()


if __name__ == "__main__":
    sys.exit(main())
