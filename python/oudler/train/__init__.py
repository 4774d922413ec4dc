"""The trainer: `python -m oudler.train GAME --out DIR`. It needs the extra `train`.

Its modules are for reading and changing, and are not a stable API.
"""
