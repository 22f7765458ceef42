"""The model that runs inside this process, on the CPU."""

import os

# llama.cpp's threads wait for each other by spinning. At OpenMP's default, one other busy process can make the model
# ten times slower; with this, about twice. OpenMP reads it once, when llama_cpp is imported.
os.environ.setdefault("GOMP_SPINCOUNT", "1000")
