"""Python's own way to find an attribute, for the objects that a keystroke asks hundreds of times.

PySide's way takes ten times as long for a method. All that it adds are Qt properties declared in
Python, its `__feature__`s and members that have no binding, and a class that takes this uses none.
"""

PLAIN_LOOKUP = object.__getattribute__
