# tactus-bench: the drivers are compiled once for each dimension, on the public API alone.
