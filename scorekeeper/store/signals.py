"""Sent after a change is committed, for those who watch it live."""

from blinker import Signal

game_changed = Signal("The sender is the Game as it now stands.")
keys_changed = Signal("The sender is the Group, one of whose keys no longer holds.")
