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


def install(extras: str) -> None:
    """Install the project at the versions of the lock file, unless that is done."""
    wanted = hashlib.sha256(LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed{extras}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing sensemill{extras} in {ENVIRONMENT}. This is done once.", file=sys.stderr)
    pip = [SCRIPTS / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    try:
        if not any(SCRIPTS.glob("pip*")):
            venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        subprocess.check_call([*pip, "--constraint", LOCK, "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr)
    except subprocess.CalledProcessError:
        sys.exit("The installation failed. On Debian or Ubuntu, Python needs the package python3-venv.")
    stamp.write_text(wanted)


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file runs on whatever Python the user has)
        sys.exit("sensemill needs Python 3.11 or later.")
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    install("" if sys.argv[1] in ("harvest", "tag") else "[dev]")
    os.environ["PATH"] = f"{SCRIPTS}{os.pathsep}{os.environ.get('PATH', '')}"
    try:
        process = subprocess.Popen([SCRIPTS / sys.argv[1], *sys.argv[2:]])
    except FileNotFoundError:
        sys.exit(f'There is no command "{sys.argv[1]}". Try harvest, tag or pytest.')
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the command's to handle
    return process.wait()


if __name__ == "__main__":
    sys.exit(main())
