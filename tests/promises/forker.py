"""A process that imports the libraries once, then forks for each command, which makes a command ten times cheaper.

Requests come as JSON over the socket whose descriptor is the first argument. The child runs the real `main`; all that
is added is a count of its writing statements, by which a test can choose the moment of a mishap.
"""

import atexit
import ctypes
import gc
import importlib
import json
import os
import resource
import signal
import socket
import sqlite3
import sys
import threading
import traceback
from contextlib import suppress
from functools import partial
from pathlib import Path

SLOW_IMPORTS = """harvest.cli tagging.cli tagging.build tagging.review.protocol tagging.phrases tagging.auto.method
harvest.web.openweb harvest.web.wiki harvest.removal tagging.teams.exchange tagging.discover.dialogue
dictionaries.bilingual.formats sqlite_utils lxml.etree typer._adapters tagging.translation.glossary"""


class Watched(sqlite3.Connection):
    """Sends `signal` to its own process, `delay` seconds after the start of the write that is numbered `moment`."""

    writes, moment, signal, delay, timer, pages = 0, None, None, 0, None, None

    def execute(self, sql, parameters=()):
        if sql == "BEGIN IMMEDIATE" and self.pages:
            super().execute(f"PRAGMA max_page_count = {self.pages}")
        if not sql.lstrip().upper().startswith(("SELECT", "PRAGMA")):
            self.count()
        return super().execute(sql, parameters)

    def executemany(self, sql, rows):
        self.count()
        return super().executemany(sql, rows)

    def __exit__(self, *error):
        self.count()
        return super().__exit__(*error)

    def close(self):
        self.count()  # the log is copied into the file now
        super().close()

    @classmethod
    def count(cls):
        cls.writes += 1
        if cls.writes == cls.moment and not cls.delay:
            os.kill(os.getpid(), cls.signal)
        elif cls.writes == cls.moment:
            cls.timer = threading.Timer(cls.delay, os.kill, (os.getpid(), cls.signal))
            cls.timer.start()


def run_child(arguments, folder, env, watch, file_size, bound_by_permissions, count_in):
    sys.stdin, sys.stdout, sys.stderr = os.fdopen(0), os.fdopen(1, "w"), os.fdopen(2, "w", buffering=1)
    os.chdir(folder)
    os.environ.update(env)
    for name, value in watch.items():
        setattr(Watched, name, value)
    sqlite3.connect = partial(sqlite3.connect, factory=Watched)
    if file_size is not None:
        sys.dont_write_bytecode = True  # Python would cache the part that fits
        resource.setrlimit(resource.RLIMIT_FSIZE, (file_size, file_size))
    if bound_by_permissions and os.geteuid() == 0:  # give up all of root's capabilities: capset(2), version 3
        assert ctypes.CDLL(None).capset((ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()) == 0
    sys.argv, status = arguments, 0
    try:
        sys.modules["harvest.cli" if arguments[0] == "harvest" else "tagging.cli"].main()
    except SystemExit as end:
        status = end.code or 0
    if isinstance(status, str):
        print(status, file=sys.stderr)
    if Watched.timer:
        Watched.timer.join()
    if count_in:
        Path(count_in).write_text(str(Watched.writes))
    atexit._run_exitfuncs()
    sys.stdout.flush()
    return 1 if isinstance(status, str) else status


def serve(line):
    while True:
        message, descriptors, _, _ = socket.recv_fds(line, 1 << 16, 3)
        if not message:
            return
        request = json.loads(message)
        if "wait" in request:
            reply = os.waitstatus_to_exitcode(os.waitpid(request["wait"], 0)[1])
        elif not (reply := os.fork()):
            try:
                for standard, descriptor in enumerate(descriptors):
                    os.dup2(descriptor, standard)
                os._exit(run_child(**request))
            finally:
                traceback.print_exc()
                os._exit(99)
        for descriptor in descriptors:
            os.close(descriptor)
        line.send(str(reply).encode())


def warm_up():
    from harvest.grammar import is_everyday
    from harvest.language import is_foreign
    from harvest.sentences import split_sentences

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it ignored
    for name in SLOW_IMPORTS.split():
        with suppress(ModuleNotFoundError):  # it only saves time
            importlib.import_module(name)
    is_everyday("bat")
    is_foreign("Ceci n'est pas une phrase anglaise, pas du tout.", "en")
    split_sentences("A bat flew. It left.")
    gc.freeze()


if __name__ == "__main__":
    warm_up()
    serve(socket.socket(fileno=int(sys.argv[1])))
