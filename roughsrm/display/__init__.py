"""Drawing in a terminal. Only this package imports rich.

Users' text always reaches rich as `Text`, with its control characters spelt out, so that it can be
neither markup nor an escape sequence.
"""
