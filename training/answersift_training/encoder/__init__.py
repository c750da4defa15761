"""Fine-tunes the encoders in PyTorch, and writes them as ONNX."""

import os

# Every batch has a length of its own, so oneDNN's caches of kernels would only grow, by gigabytes.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "8")
os.environ.setdefault("LRU_CACHE_CAPACITY", "1")
