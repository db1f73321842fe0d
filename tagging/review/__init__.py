"""Asking a person about contexts: the session, and the terminal and JSON ways of holding one."""
