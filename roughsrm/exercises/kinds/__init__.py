"""One module for each kind of exercise. To add a kind, copy `partition` and change it."""
